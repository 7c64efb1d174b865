package cloud

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/config/clouds"
)

// account is how to sign in, and which endpoint to use then.
type account struct {
	auth     gophercloud.AuthOptions
	endpoint gophercloud.EndpointOpts
	tls      *tls.Config
}

// findAccount takes the named entry of clouds.yaml, or with no name the OS_* variables.
func findAccount(options Options) (account, error) {
	source := fromEnvironment
	if options.Cloud != "" {
		source = fromFiles
	}
	parse, err := source(options.Cloud)
	if err != nil {
		return account{}, err
	}
	if options.Region != "" {
		parse = append(parse, clouds.WithRegion(options.Region))
	}
	if options.Insecure {
		parse = append(parse, clouds.WithInsecure(true))
	}
	a, err := parseAccount(parse)
	if err != nil {
		return a, fmt.Errorf("cannot use the settings of %s: %w", describe(options.Cloud), err)
	}
	return a, nil
}

func describe(cloud string) string {
	if cloud == "" {
		return "the OS_* variables"
	}
	return fmt.Sprintf("the cloud %q", cloud)
}

var yamlLine = regexp.MustCompile(`line \d+`)

func parseAccount(options []clouds.ParseOption) (a account, err error) {
	defer func() {
		if recover() != nil { // gophercloud takes the section for granted
			err = errors.New(`it has no "auth" section`)
		}
	}()
	a.auth, a.endpoint, a.tls, err = clouds.Parse(options...)
	if err != nil && strings.HasPrefix(err.Error(), "yaml:") {
		// The rest of such a message can quote a password.
		err = fmt.Errorf("clouds.yaml or secure.yaml is malformed at %s", cmp.Or(yamlLine.FindString(err.Error()), "an unknown line"))
	}
	return a, err
}

func fromFiles(name string) ([]clouds.ParseOption, error) {
	places := candidates("OS_CLIENT_CONFIG_FILE", "clouds")
	text, err := readFirst(places)
	if err != nil {
		return nil, err
	}
	if text == nil {
		return nil, fmt.Errorf("found no clouds.yaml with anything in it for %s; looked at %s", describe(name), strings.Join(places, ", "))
	}
	options := []clouds.ParseOption{clouds.WithCloudName(name), clouds.WithCloudsYAML(bytes.NewReader(text))}
	secrets, err := readFirst(candidates("OS_CLIENT_SECURE_FILE", "secure"))
	if secrets != nil {
		options = append(options, clouds.WithSecureYAML(bytes.NewReader(secrets)))
	}
	return options, err
}

// candidates lists where the openstack client looks for one of its files.
func candidates(variable, stem string) []string {
	if path := os.Getenv(variable); path != "" {
		return []string{path}
	}
	home, _ := os.UserHomeDir()
	own := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	var paths []string
	for _, folder := range []string{".", filepath.Join(own, "openstack"), "/etc/openstack"} {
		paths = append(paths, filepath.Join(folder, stem+".yaml"), filepath.Join(folder, stem+".yml"))
	}
	return paths
}

// readFirst returns nil if none of the files exists, or if the first is empty.
func readFirst(paths []string) ([]byte, error) {
	for _, path := range paths {
		switch text, err := os.ReadFile(path); {
		case errors.Is(err, os.ErrNotExist):
		case len(bytes.TrimSpace(text)) == 0:
			return nil, err
		default:
			return text, err
		}
	}
	return nil, nil
}

// fromEnvironment writes the variables as an entry of clouds.yaml, because
// gophercloud's own reader of them refuses a usual openrc file: it lacks
// OS_USER_DOMAIN_NAME, OS_PROJECT_DOMAIN_NAME and OS_TOKEN.
func fromEnvironment(string) ([]clouds.ParseOption, error) {
	auth := map[string]string{
		"project_id":   cmp.Or(os.Getenv("OS_PROJECT_ID"), os.Getenv("OS_TENANT_ID")),
		"project_name": cmp.Or(os.Getenv("OS_PROJECT_NAME"), os.Getenv("OS_TENANT_NAME")),
	}
	for key := range strings.FieldsSeq(`auth_url username user_id password token trust_id system_scope
		domain_id domain_name user_domain_id user_domain_name project_domain_id project_domain_name
		application_credential_id application_credential_name application_credential_secret`) {
		auth[key] = os.Getenv("OS_" + strings.ToUpper(key))
	}
	insecure, _ := strconv.ParseBool(os.Getenv("OS_INSECURE"))
	const name = "envvars"
	entry := map[string]any{"auth": auth, "interface": os.Getenv("OS_ENDPOINT_TYPE"), "verify": !insecure}
	text, err := json.Marshal(map[string]any{"clouds": map[string]any{name: entry}})
	return []clouds.ParseOption{clouds.WithCloudName(name), clouds.WithCloudsYAML(bytes.NewReader(text))}, err
}

// settle keeps one way to name the user and one proof. Files and shells often
// give several, which the openstack client allows and gophercloud refuses.
func (a *account) settle(askPassword func(user string) (string, error)) (err error) {
	auth := &a.auth
	switch {
	case auth.ApplicationCredentialSecret != "":
		auth.Password, auth.TokenID = "", ""
	case auth.Password == "" && auth.TokenID != "":
		auth.Username, auth.UserID, auth.DomainID, auth.DomainName = "", "", "", ""
	case auth.ApplicationCredentialID != "" || auth.ApplicationCredentialName != "":
		return errors.New("the application credential has no secret")
	case auth.Username == "" && auth.UserID == "":
		return errors.New("they name no user, token or application credential")
	default:
		auth.TokenID, auth.Password = "", cmp.Or(auth.Password, os.Getenv("OS_PASSWORD"))
		if auth.Password == "" && askPassword != nil {
			auth.Password, err = askPassword(cmp.Or(auth.Username, auth.UserID))
		}
		if auth.Password == "" {
			return cmp.Or(err, errors.New("there is no password; set OS_PASSWORD, or put it in secure.yaml"))
		}
	}
	if auth.UserID != "" && !strings.Contains(auth.IdentityEndpoint, "/v2.0") {
		auth.Username, auth.DomainID, auth.DomainName = "", "", ""
	} else if auth.Username != "" {
		settleDomain(&auth.DomainID, &auth.DomainName)
	}
	if auth.Scope != nil && auth.Scope.ProjectName != "" {
		settleDomain(&auth.Scope.DomainID, &auth.Scope.DomainName)
	}
	return nil
}

func settleDomain(id, name *string) {
	if *id != "" || *name == "" {
		*id, *name = cmp.Or(*id, os.Getenv("OS_DEFAULT_DOMAIN"), "default"), ""
	}
}
