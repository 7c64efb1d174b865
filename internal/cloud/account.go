package cloud

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/config/clouds"
)

// account is how to sign in, and which endpoints to use then.
type account struct {
	settings settings
	auth     gophercloud.AuthOptions
	endpoint gophercloud.EndpointOpts
	tls      *tls.Config
	ask      func(prompt string) (string, error)
}

// newAccount has gophercloud work out the scope, the interface and the certificates, from settings written as a plain clouds.yaml.
func newAccount(s settings, options Options) (*account, error) {
	auth := settings{}
	for key := range strings.FieldsSeq(accountKeys) {
		auth.set(key, s[key])
	}
	plain := map[string]any{"auth": auth, "verify": !options.Insecure && !s.isTrue("insecure") && !s.isFalse("verify")}
	for key := range strings.FieldsSeq("region_name interface endpoint_type cacert cert key") {
		plain[key] = s[key]
	}
	if s["cacert"] == "" && !s.isTrue("verify") && !s.isFalse("verify") {
		plain["cacert"] = s["verify"] // the client takes other text for the authority's file
	}
	const name = "chosen"
	text, err := json.Marshal(map[string]any{"clouds": map[string]any{name: plain}})
	if err != nil {
		return nil, err
	}
	a := &account{settings: s, ask: options.Ask}
	a.auth, a.endpoint, a.tls, err = clouds.Parse(
		clouds.WithCloudName(name), clouds.WithCloudsYAML(bytes.NewReader(text)), clouds.WithRegion(s["region_name"]))
	return a, err
}

// directHeaders are the credentials for a Heat that is asked without Keystone.
func (a *account) directHeaders() (map[string]string, error) {
	s := a.settings
	switch kind := s["auth_type"]; {
	case kind == "http_basic":
		password, err := a.secret("password")
		return settings{"Authorization": "Basic " + base64.StdEncoding.EncodeToString([]byte(s["username"]+":"+password))}, err
	case strings.EqualFold(kind, "none") || kind == "noauth":
		return nil, nil
	case s["token"] != "":
		return settings{"X-Auth-Token": s["token"]}, nil
	case s["username"] == "":
		return nil, nil
	}
	// A standalone Heat signs in for its caller. One that checks nothing needs no password.
	password, err := a.secret("password")
	if errors.Is(err, errNoSecret) {
		err = nil
	}
	headers := settings{"X-Auth-User": s["username"]}
	headers.set("X-Auth-Key", password)
	headers.set("X-User-Domain-Id", s["user_domain_id"])
	headers.set("X-Auth-Url", s["auth_url"])
	return headers, err
}

// proof is what Keystone is shown, in words for a message.
type proof string

const (
	byPassword    proof = "password"
	byPasscode    proof = "passcode"
	byBoth        proof = "password and passcode"
	byToken       proof = "token"
	byApplication proof = "application credential"
)

func (a *account) chooseProof() (proof, error) {
	s := a.settings
	kind := s["auth_type"]
	if kind == "v3multifactor" {
		kind = strings.ReplaceAll(s["auth_methods"], " ", "")
	}
	switch kind {
	case "":
		switch {
		case s["application_credential_secret"] != "":
			return byApplication, nil
		case s["token"] != "":
			return byToken, nil
		case s["application_credential_id"] != "" || s["application_credential_name"] != "":
			return byApplication, nil
		}
		return byPassword, nil
	case "password", "v2password", "v3password":
		if s["password"] != "" || s["token"] == "" {
			return byPassword, nil
		}
	case "token", "v2token", "v3token":
		return byToken, nil
	case "v3applicationcredential":
		return byApplication, nil
	case "v3totp":
		return byPasscode, nil
	case "v3password,v3totp", "v3totp,v3password":
		if s["passcode"] != "" || s["token"] == "" {
			return byBoth, nil
		}
	}
	// The password of a single sign-on is not Keystone's, and must not be sent there.
	if s["token"] == "" {
		return "", fmt.Errorf(`heat-ls cannot sign in with the auth_type %q; put the result of "openstack token issue -f value -c id" in OS_TOKEN`, s["auth_type"])
	}
	return byToken, nil
}

// keepOnly leaves one proof and one way to name the user. Files and shells often
// give several, which the openstack client allows and gophercloud refuses.
func (a *account) keepOnly(chosen proof) (err error) {
	auth := &a.auth
	auth.Password, auth.TokenID = "", ""
	if chosen != byApplication {
		auth.ApplicationCredentialID, auth.ApplicationCredentialName, auth.ApplicationCredentialSecret = "", "", ""
	}
	switch {
	case chosen == byToken:
		auth.Username, auth.UserID, auth.DomainID, auth.DomainName = "", "", "", ""
		auth.TokenID, err = a.secret("token")
	case chosen == byApplication:
		if auth.ApplicationCredentialID == "" && auth.ApplicationCredentialName == "" {
			return errors.New("the application credential has no ID or name")
		}
		auth.ApplicationCredentialSecret, err = a.secret("application_credential_secret")
	case auth.Username == "" && auth.UserID == "":
		return errors.New("they name no user, token or application credential")
	case chosen == byPasscode:
		auth.Passcode, err = a.secret("passcode")
	default:
		if auth.Password, err = a.secret("password"); err == nil && chosen == byBoth {
			auth.Passcode, err = a.secret("passcode")
		}
	}
	if auth.UserID != "" && !strings.Contains(auth.IdentityEndpoint, "/v2.0") {
		auth.Username, auth.DomainID, auth.DomainName = "", "", ""
	} else if auth.Username != "" {
		a.chooseDomain(&auth.DomainID, &auth.DomainName)
	}
	if auth.Scope != nil && auth.Scope.ProjectName != "" {
		a.chooseDomain(&auth.Scope.DomainID, &auth.Scope.DomainName)
	}
	return err
}

// chooseDomain leaves either the ID or the name, and takes the default for neither.
func (a *account) chooseDomain(id, name *string) {
	if *id == "" && *name == "" {
		*id, *name = a.settings["default_domain_id"], a.settings["default_domain_name"]
	}
	if *id != "" || *name == "" {
		*id, *name = cmp.Or(*id, a.settings["default_domain"], "default"), ""
	}
}

var errNoSecret = errors.New("there is no")

// secret returns a setting, or else asks for it.
func (a *account) secret(key string) (text string, err error) {
	words := strings.ReplaceAll(key, "_", " ")
	if text = a.settings[key]; text == "" && a.ask != nil {
		prompt := strings.ToUpper(words[:1]) + words[1:]
		if user := cmp.Or(a.settings["username"], a.settings["user_id"]); user != "" {
			prompt += " for " + user
		}
		text, err = a.ask(prompt)
	}
	if text == "" && err == nil {
		err = fmt.Errorf("%w %s; set OS_%s, or put it in secure.yaml", errNoSecret, words, strings.ToUpper(key))
	}
	return text, err
}
