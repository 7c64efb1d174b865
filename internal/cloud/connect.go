// Package cloud signs in to an OpenStack cloud as the openstack client does, and
// reads from it. Nothing else in heat-ls uses the network.
package cloud

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
)

// Options say which cloud to ask, and how. What is left empty comes from the OS_* variables and clouds.yaml.
type Options struct {
	// Cloud names an entry of clouds.yaml.
	Cloud  string
	Region string
	// Endpoint is Heat's address, in place of the one in the service catalog. With
	// no auth_url it is used without signing in.
	Endpoint string
	Insecure bool
	// Timeout bounds each request, and the wait that a busy server may ask for.
	Timeout time.Duration
	// Ask, if set, is called for a secret that the settings lack.
	Ask func(prompt string) (string, error)
	// Waiting, if set, is called before a request to a busy server is repeated, on any goroutine.
	Waiting func(host string, delay time.Duration)
}

// Progress is called before the first step of a pull and after each, by one goroutine at a time.
type Progress func(done, total int)

// Connection is a cloud that has been signed in to. It sends nothing but GET requests.
type Connection struct {
	account  *account
	provider *gophercloud.ProviderClient
	// heatEndpoint is empty if the service catalog gives it.
	heatEndpoint string
	// heatHeaders hold the credentials if there was no sign-in.
	heatHeaders map[string]string
}

var errNoCloud = errors.New("found no cloud to sign in to; name one of clouds.yaml with --os-cloud, or source an openrc file, and see that it gives an auth_url")

// Connect signs in. The caller closes the connection.
func Connect(ctx context.Context, options Options) (*Connection, error) {
	s, source, err := findSettings(options)
	if err != nil {
		return nil, err
	}
	unusable := func(err error) error { return fmt.Errorf("cannot use the settings of %s: %w", source, err) }
	a, err := newAccount(s, options)
	if err != nil {
		return nil, unusable(err)
	}
	c := &Connection{account: a, provider: &gophercloud.ProviderClient{}, heatEndpoint: cmp.Or(options.Endpoint, s["endpoint"])}
	for _, address := range []string{s["auth_url"], c.heatEndpoint} {
		if address != "" && hostOf(address) == "" {
			return nil, errors.New("the auth_url and the endpoint must start with https:// or http:// and a host")
		}
	}

	var chosen proof
	switch {
	case s.usesKeystone():
		if chosen, err = a.chooseProof(); err == nil {
			err = a.keepOnly(chosen)
		}
		if err == nil {
			c.provider, err = openstack.NewClient(s["auth_url"])
		}
	case c.heatEndpoint != "":
		c.heatHeaders, err = a.directHeaders()
	case s["auth_url"] != "":
		err = errors.New("they ask for no sign-in, so Heat's address is needed; add --os-endpoint URL")
	case source == fromVariables:
		return nil, errNoCloud
	case s["profile"] != "":
		err = fmt.Errorf("no clouds-public.yaml gives an auth_url for the profile %q; add the auth_url to the entry", s["profile"])
	default:
		err = errors.New("they have no auth_url; to ask a Heat without signing in, add --os-endpoint URL")
	}
	if err != nil {
		return nil, unusable(err)
	}
	c.provider.HTTPClient, c.provider.RetryFunc = newHTTPClient(a.tls, options.Timeout), retryWhenBusy(options)
	if s.usesKeystone() {
		if err := c.signIn(ctx, chosen); err != nil {
			c.Close()
			return nil, fmt.Errorf("cannot sign in at %s with the %s of %s: %w", hostOf(s["auth_url"]), chosen, source, err)
		}
	}
	return c, nil
}

func (c *Connection) signIn(ctx context.Context, chosen proof) error {
	err := openstack.Authenticate(ctx, c.provider, c.account.auth)
	if chosen == byToken && gophercloud.ResponseCodeIs(err, http.StatusNotFound) {
		return errors.New("the token has expired, or the auth_url is wrong (HTTP 404)")
	}
	return explain(err)
}

// Close frees the connection's sockets.
func (c *Connection) Close() { c.provider.HTTPClient.CloseIdleConnections() }

// locate returns the address of the first of these service types that the catalog has, or "".
func (c *Connection) locate(types ...string) string {
	wanted := c.account.endpoint
	for _, wanted.Type = range types {
		if address, err := c.provider.EndpointLocator(wanted); err == nil {
			return address
		}
	}
	return ""
}

// notInCatalog is the error for a service that locate did not find.
func (c *Connection) notInCatalog(name string) error {
	return fmt.Errorf("the cloud has no %s endpoint for %s in %s; check the region and the project",
		c.account.endpoint.Availability, name, cmp.Or(c.account.endpoint.Region, "any region"))
}

func (c *Connection) heat() (*service, error) {
	address := c.heatEndpoint
	if address == "" {
		if address = c.locate("orchestration"); address == "" {
			return nil, c.notInCatalog("Heat")
		}
	}
	return &service{c.provider, gophercloud.NormalizeURL(address), c.heatHeaders}, nil
}
