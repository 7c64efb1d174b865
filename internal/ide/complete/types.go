package complete

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// types suggests template files, names from the registry and built-in types.
func types(site *meaning.Site, s *slot) []suggestion {
	file := site.File
	all := fileNames(site, s.Prefix, func(path string) bool {
		return template.IsFileType(path) && file.Snapshot.Kind(path) == files.Template
	})
	if !strings.Contains(s.Prefix, "/") {
		all = distinct(slices.Concat(all, typeNames(file, asWord(site))))
	}
	if site.Role != template.RoleType {
		return all
	}
	properties := site.Parent.Keys.Name(template.RoleProperties)
	if site.Parent.Node.Entry(properties) != nil {
		return all
	}
	addRequired := func(g *suggestion) {
		given := site.Parent.Entry(properties).AsPropertiesOf(g.label)
		if required := requiredEntries(given, nil); len(required) > 0 {
			g.siblings = []fragment{mapOf(required...).under(properties)}
			g.continues = isGuided(given, mapOf(required...))
		}
	}
	for i := range all {
		all[i].finish = addRequired
	}
	return all
}

// typeNames has the registry's names first, and then the built-in types by how usual they are.
func typeNames(file *meaning.File, suggest func(string, Kind) suggestion) []suggestion {
	var first, last []suggestion
	for _, name := range file.Snapshot.Discovery().RegistryNames() {
		if !strings.Contains(name, "*") {
			g := suggest(name, Type)
			g.detail = "from the registry"
			first = append(first, g)
		}
	}
	cat := file.Catalog()
	others := lists.Filter(cat.TypeNames(), func(name string) bool { return !slices.Contains(usualTypes, name) })
	for i, name := range slices.Concat(usualTypes, others) {
		t := cat.Type(name)
		if t == nil || t.Support.Status == catalog.Hidden || t.Unavailable {
			continue
		}
		g := suggest(name, Type)
		g.detail, g.deprecated = catalog.Summary(name), isDiscouraged(t.Support)
		if t.Support.Status != "" || file.Template != nil && !sharesVendor(file.Template.Dialect, name) {
			g.rare = true
			last = append(last, g)
		} else {
			g.rare = i >= len(usualTypes)
			first = append(first, g)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(cat.Aliases())) {
		if t := cat.Type(cat.Aliases()[name]); t != nil && t.Support.Status != catalog.Hidden {
			g := suggest(name, Type)
			g.detail, g.rare = "other name for "+t.Name, true
			last = append(last, g)
		}
	}
	return append(first, last...)
}

// sharesVendor reports whether a type has the prefix, OS or AWS, of the dialect's own names.
func sharesVendor(d *template.Dialect, typeName string) bool {
	vendor, _, _ := strings.Cut(typeName, "::")
	return slices.ContainsFunc(d.PseudoParameters, func(name string) bool { return strings.HasPrefix(name, vendor+"::") })
}

// fileNames suggests what is in the folder that has been typed so far.
func fileNames(site *meaning.Site, typed string, wanted func(path string) bool) []suggestion {
	file, cut := site.File, strings.LastIndex(typed, "/")+1
	lead := typed[:cut]
	folder, ok := file.Snapshot.Locate(file.Path, baseURL(site), lead+".")
	if !ok {
		return nil
	}
	var found, folders []suggestion
	escape := template.EscaperLike(lead)
	addFolder := func(name string) {
		folders = append(folders, suggestion{label: name, kind: Folder, text: scalar(stem, name), continues: true, rare: true})
	}
	for _, entry := range file.Snapshot.Discovery().Browse(folder) {
		name, path := lead+escape(entry.Name), filepath.Join(folder, entry.Name)
		switch {
		case strings.HasPrefix(entry.Name, ".") && !strings.HasPrefix(typed[cut:], "."):
		case entry.IsFolder:
			addFolder(name + "/")
		case path != file.Path && wanted(path):
			found = append(found, suggestion{
				label: name, kind: File, text: scalar(word, name),
				about: func() describe.Description { return describe.File(file, path) },
			})
		}
	}
	if strings.ReplaceAll(lead, "../", "") == "" && len(file.Snapshot.Discovery().Browse(filepath.Dir(folder))) > 0 {
		addFolder(lead + "../")
	}
	return append(found, folders...)
}

// baseURL returns the registry's base_url that is in force at a site, or "".
func baseURL(site *meaning.Site) string {
	for above := site.Parent; above != nil && site.File.Kind == files.Environment; above = above.Parent {
		if base := above.Node.Get(environment.BaseKey); base != nil {
			return base.Text
		}
	}
	return ""
}

// usualTypes are the built-in types that people write most, roughly by how often
// public templates have them.
var usualTypes = strings.Fields(`
	OS::Nova::Server OS::Neutron::Port OS::Neutron::Net OS::Neutron::Subnet OS::Neutron::SecurityGroup
	OS::Heat::SoftwareConfig OS::Neutron::FloatingIP OS::Neutron::Router OS::Neutron::RouterInterface
	OS::Heat::CloudConfig OS::Heat::ResourceGroup OS::Cinder::Volume OS::Cinder::VolumeAttachment
	OS::Heat::SoftwareDeployment OS::Heat::RandomString OS::Nova::KeyPair OS::Heat::Value OS::Heat::MultipartMime
	OS::Heat::AutoScalingGroup OS::Heat::ScalingPolicy OS::Heat::WaitCondition OS::Heat::WaitConditionHandle
	OS::Octavia::LoadBalancer OS::Octavia::Listener OS::Octavia::Pool OS::Octavia::PoolMember OS::Octavia::HealthMonitor
	OS::Neutron::FloatingIPAssociation OS::Heat::None OS::Heat::Stack OS::Nova::ServerGroup
	OS::Heat::StructuredConfig OS::Heat::StructuredDeployment OS::Heat::SoftwareDeploymentGroup
	OS::Neutron::SecurityGroupRule OS::Neutron::ProviderNet OS::Aodh::GnocchiAggregationByResourcesAlarm
	OS::Swift::Container OS::Designate::RecordSet OS::Designate::Zone

	AWS::EC2::Instance AWS::CloudFormation::WaitCondition AWS::CloudFormation::WaitConditionHandle
	AWS::EC2::SecurityGroup AWS::IAM::User AWS::IAM::AccessKey AWS::AutoScaling::AutoScalingGroup
	AWS::AutoScaling::LaunchConfiguration AWS::AutoScaling::ScalingPolicy AWS::S3::Bucket AWS::EC2::Volume
	AWS::EC2::VolumeAttachment AWS::EC2::EIP AWS::EC2::EIPAssociation AWS::ElasticLoadBalancing::LoadBalancer
`)
