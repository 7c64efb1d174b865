package cloud

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

// settings say how to reach one cloud, under the keys of clouds.yaml. No value is empty.
type settings map[string]string

func (s settings) set(key, text string) {
	if text != "" {
		s[key] = text
	}
}

var formerNames = map[string]string{
	"tenant_id": "project_id", "tenant_name": "project_name", "auth_token": "token", "auth_plugin": "auth_type", "cloud": "profile",
}

func (s settings) withCurrentNames() settings {
	for former, current := range formerNames {
		s.set(current, cmp.Or(s[current], s[former]))
		delete(s, former)
	}
	return s
}

func (s settings) isTrue(key string) bool {
	return slices.Contains([]string{"true", "t", "yes", "y", "on", "1"}, strings.ToLower(s[key]))
}

func (s settings) isFalse(key string) bool {
	return slices.Contains([]string{"false", "f", "no", "n", "off", "0"}, strings.ToLower(s[key]))
}

// usesKeystone is false if Heat is asked directly.
func (s settings) usesKeystone() bool {
	switch s["auth_type"] {
	case "none", "None", "noauth", "admin_token", "token_endpoint", "http_basic":
		return false
	default:
		return s["auth_url"] != "" && !s.isTrue("no_client_auth")
	}
}

// The keys that have an OS_* variable. gophercloud itself reads OS_INTERFACE, OS_CACERT, OS_CERT and OS_KEY.
const (
	secretKeys  = "password passcode token application_credential_secret"
	accountKeys = secretKeys + ` auth_url auth_type auth_methods username user_id application_credential_id application_credential_name
		project_id project_name tenant_id tenant_name trust_id system_scope domain_id domain_name user_domain_id user_domain_name
		project_domain_id project_domain_name default_domain default_domain_id default_domain_name`
	// unnamedKeys count only when no cloud is named.
	unnamedKeys = "endpoint endpoint_type insecure no_client_auth"
)

func variables(keys string) settings {
	s := settings{}
	for key := range strings.FieldsSeq(keys) {
		s.set(key, os.Getenv("OS_"+strings.ToUpper(key)))
	}
	return s.withCurrentNames()
}

const fromVariables = "the OS_* variables"

// findSettings returns the settings, and where they are from in words for a message.
func findSettings(options Options) (s settings, source string, err error) {
	name := cmp.Or(options.Cloud, os.Getenv("OS_CLOUD"))
	regionName := cmp.Or(options.Region, os.Getenv("OS_REGION_NAME"))
	s, source = variables(accountKeys+" "+unnamedKeys), fromVariables
	if name != "" || len(s) == 0 && options.Endpoint == "" {
		files, err := findCloudFiles()
		if err != nil {
			return nil, "", err
		}
		if name, err = files.choose(name); err != nil {
			return nil, "", err
		}
		e, err := files.entry(name)
		if err != nil {
			return nil, "", err
		}
		s, regionName = e.in(regionName)
		source = fmt.Sprintf("the cloud %q", name)
		if !s.addVariables() {
			source += " (without the OS_* variables, whose OS_AUTH_URL names another host)"
		}
		if s.usesKeystone() {
			delete(s, "endpoint")
		}
	}
	s.set("region_name", regionName)
	return s, source, nil
}

// addVariables lets variables beat an entry, as the client does. But where both have an address, the variables
// are an openrc file's and describe another account, which the client would sign in to in place of the named one.
// They then give only the secrets that the entry lacks, and nothing if they are meant for another host.
func (s settings) addVariables() (used bool) {
	switch own, other := cmp.Or(s["auth_url"], s["endpoint"]), os.Getenv("OS_AUTH_URL"); {
	case own == "" || other == "":
		maps.Copy(s, variables(accountKeys))
	case strings.EqualFold(hostOf(own), hostOf(other)):
		for key, text := range variables(secretKeys) {
			s.set(key, cmp.Or(s[key], text))
		}
	default:
		return false
	}
	return true
}

// cloudFiles are clouds.yaml and secure.yaml, in the order in which they are merged.
type cloudFiles [2]configFile

func findCloudFiles() (files cloudFiles, err error) {
	if files[0], err = findConfigFile(os.Getenv("OS_CLIENT_CONFIG_FILE"), "clouds", "clouds"); err == nil {
		files[1], err = findConfigFile(os.Getenv("OS_CLIENT_SECURE_FILE"), "secure", "clouds")
	}
	return files, err
}

// choose checks the name of a cloud. No name stands for the only cloud.
func (files cloudFiles) choose(name string) (string, error) {
	entries := slices.Concat(files[0].entries.Entries(), files[1].entries.Entries())
	names := lists.SortedSet(lists.Map(entries, func(entry syntax.Entry) string { return entry.Name }))
	switch path := cmp.Or(files[0].path, files[1].path); {
	case slices.Contains(names, name):
		return name, nil
	case name == "" && len(names) == 1:
		return names[0], nil
	case name == "" && len(names) > 1:
		return "", fmt.Errorf("choose a cloud with --os-cloud; %s has %s", path, strings.Join(names, ", "))
	case name == "":
		return "", errNoCloud
	case path == "":
		places := strings.TrimPrefix(os.Getenv("OS_CLIENT_CONFIG_FILE")+", "+strings.Join(configFolders(), ", "), ", ")
		return "", fmt.Errorf("found no clouds.yaml for the cloud %q; looked in %s", name, places)
	default:
		return "", fmt.Errorf("there is no cloud %q in %s, which has %s", name, path, cmp.Or(strings.Join(names, ", "), "none"))
	}
}

func (files cloudFiles) entry(name string) (entry, error) {
	own := entry{settings: settings{}}
	if err := cmp.Or(files[0].overlay(&own, name), files[1].overlay(&own, name)); err != nil {
		return own, err
	}
	profile := own.settings["profile"]
	if profile == "" {
		return own, nil
	}
	public, err := findConfigFile("", "clouds-public", "public-clouds")
	if err != nil {
		return own, err
	}
	whole := entry{settings: settings{}}
	err = public.overlay(&whole, profile)
	maps.Copy(whole.settings, own.settings)
	if own.regions != nil {
		whole.regions = own.regions
	}
	return whole, err
}

// in returns the entry's settings for a region, by default its first, and that region's name.
func (e entry) in(name string) (settings, string) {
	s := maps.Clone(e.settings)
	first, _, _ := strings.Cut(s["region_name"], ",")
	name = cmp.Or(name, first)
	if i := slices.IndexFunc(e.regions, func(r region) bool { return name == "" || r.name == name }); i >= 0 {
		name = e.regions[i].name
		maps.Copy(s, e.regions[i].settings)
	}
	s.set("auth_url", strings.ReplaceAll(s["auth_url"], "{region_name}", name))
	return s, name
}
