package security

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

var codePlain = diag.Define("plain-secret", diag.Hint, "A password is not hidden or has a default, or a private key is written into a template.")

var (
	secretEndings = []string{"password", "passwd", "passphrase", "secret", "token", "privatekey", "secretkey", "apikey"}
	// Names that start so are about a secret, and hold none.
	aboutSecret = regexp.MustCompile(`^(?i:enable|disable|use|has|require|generate)([A-Z_-])`)
	privateKey  = regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----\s+([\w-]+: .*\s+)*[A-Za-z0-9+/]{40}`)
)

func init() { rules.Register(plainSecrets) }

func plainSecrets(p *rules.Pass) {
	seen := map[*template.Template]bool{}
	look := func(s *stack.Stack) {
		if s != nil && !s.Outside && !seen[s.Template] {
			seen[s.Template] = true
			checkParameters(p, s.Template)
			checkPrivateKeys(p, s.Template)
		}
	}
	look(p.Root)
	for _, n := range p.All {
		look(n.Nested())
	}
}

func namesSecret(name string) bool {
	lower := strings.ToLower(name)
	joined := strings.ReplaceAll(strings.ReplaceAll(lower, "_", ""), "-", "")
	ends := func(ending string) bool { return strings.HasSuffix(joined, ending) }
	return (slices.ContainsFunc(secretEndings, ends) || strings.HasSuffix(lower, "_pass") || strings.HasSuffix(name, "Pass")) && !aboutSecret.MatchString(name)
}

func checkParameters(p *rules.Pass, t *template.Template) {
	for _, parameter := range t.Parameters.All {
		if parameter.Type != value.StringParameter || !namesSecret(parameter.Name) {
			continue
		}
		if !parameter.Hidden {
			p.ReportEach(nil, diag.New(codePlain, parameter.Place.AsKey(), "%q is not hidden, so Heat shows its value to all who can see the stack", parameter.Name).
				Advising("set %s: true", t.Dialect.ParameterKeys.Name(template.RoleHidden)))
		}
		if parameter.Default.Truth() == value.Yes && !privateKey.MatchString(parameter.Default.Str()) {
			p.ReportEach(nil, diag.New(codePlain, parameter.Default.Place(parameter.Place).AsKey(), "%q has a default, which all who can read the template know", parameter.Name).
				Advising("remove it, and give the value at deployment"))
		}
	}
}

func checkPrivateKeys(p *rules.Pass, t *template.Template) {
	if !strings.Contains(t.Doc.Text, "PRIVATE KEY-----") {
		return
	}
	syntax.Walk(t.Doc.Root, syntax.Place{File: t.File}, func(v *syntax.Visit) bool {
		if v.Node.Is(syntax.String) && privateKey.MatchString(v.Node.Text) {
			p.ReportEach(nil, diag.New(codePlain, v.Place().AsKey(), "a private key is written into the template").Advising("pass it as a hidden parameter, and replace the key"))
		}
		return true
	})
}
