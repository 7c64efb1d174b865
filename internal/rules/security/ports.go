// Package security gives advice on what a stack lays open. All its findings are hints.
package security

import (
	"fmt"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/rules/services"
	"heat-ls/internal/value"
)

var codeOpenPort = diag.Define("open-port", diag.Hint, "A management or database port is open to every address.")

// guardedPorts are the TCP ports that the whole world should not reach, the best known first.
var guardedPorts = []struct {
	number int64
	name   string
}{
	{22, "SSH"}, {3389, "remote desktop"}, {3306, "MySQL"}, {5432, "PostgreSQL"}, {1433, "SQL Server"}, {1521, "Oracle"}, {27017, "MongoDB"},
	{6379, "Redis"}, {11211, "memcached"}, {9200, "Elasticsearch"}, {9042, "Cassandra"}, {5984, "CouchDB"}, {2379, "etcd"}, {2375, "Docker"},
	{10250, "kubelet"}, {23, "telnet"}, {5900, "VNC"}, {5985, "WinRM"}, {5986, "WinRM"},
}

func init() { rules.Register(openPorts) }

func openPorts(p *rules.Pass) {
	found := property.Findings{Pass: p}
	for _, r := range services.SecurityRules(p.Index) {
		if !r.IsIngress() || !r.IsForEveryone() {
			continue
		}
		var open []string
		for _, port := range guardedPorts {
			if r.AllowsTCP(port.number) == value.Yes {
				open = append(open, fmt.Sprintf("%s (%d)", port.name, port.number))
			}
		}
		if len(open) > 3 {
			open = append(open[:2], fmt.Sprintf("%d more management and database ports", len(open)-2))
		}
		if len(open) > 0 {
			ports := diag.Detail{Of: r.Ports(), Shown: diag.AllOf(open), Instead: "a management or database port"}
			found.Add(codeOpenPort, r.Field, "this rule opens %s to every address", ports).Advise("narrow it with remote_ip_prefix, or to a remote group")
		}
	}
	found.Flush()
}
