package cloud

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/config"
)

const (
	// maxReply is far above the largest schema of one type.
	maxReply     = 16 << 20
	maxRedirects = 5
)

// heat is a signed-in client of one Heat API.
type heat struct {
	provider *gophercloud.ProviderClient
	endpoint string
}

func connect(ctx context.Context, options Options) (*heat, error) {
	a, err := findAccount(options)
	if err != nil {
		return nil, err
	}
	for _, address := range []string{a.auth.IdentityEndpoint, options.Endpoint} {
		if address != "" && hostOf(address) == "" {
			return nil, errors.New("the auth_url and the endpoint must start with https:// or http:// and a host")
		}
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = a.tls
	client := http.Client{Transport: transport, Timeout: options.Timeout, CheckRedirect: stayOnHost}

	if a.auth.IdentityEndpoint == "" {
		if options.Endpoint == "" && options.Cloud != "" {
			return nil, fmt.Errorf("%s has no auth_url; to ask its Heat without signing in, add --os-endpoint URL", describe(options.Cloud))
		}
		if options.Endpoint == "" {
			return nil, errors.New("found no cloud to sign in to; name one of clouds.yaml with --os-cloud, or source an openrc file, and see that it gives an auth_url")
		}
		provider := &gophercloud.ProviderClient{HTTPClient: client, TokenID: a.auth.TokenID}
		return &heat{provider, gophercloud.NormalizeURL(options.Endpoint)}, nil
	}
	if err := a.settle(options.AskPassword); err != nil {
		return nil, fmt.Errorf("cannot use the settings of %s: %w", describe(options.Cloud), err)
	}
	provider, err := config.NewProviderClient(ctx, a.auth, config.WithHTTPClient(client))
	if err != nil {
		return nil, fmt.Errorf("cannot sign in at %s: %w", hostOf(a.auth.IdentityEndpoint), explain(err))
	}
	endpoint := options.Endpoint
	if endpoint == "" {
		a.endpoint.ApplyDefaults("orchestration")
		if endpoint, err = provider.EndpointLocator(a.endpoint); err != nil {
			return nil, fmt.Errorf("the cloud has no %s endpoint for Heat in %s; check the region and the project",
				a.endpoint.Availability, cmp.Or(a.endpoint.Region, "any region"))
		}
	}
	return &heat{provider, gophercloud.NormalizeURL(endpoint)}, nil
}

// stayOnHost keeps credentials, which a redirected request repeats, from another host and from plain HTTP.
func stayOnHost(next *http.Request, earlier []*http.Request) error {
	switch first := earlier[0].URL; {
	case next.URL.Hostname() != first.Hostname() || first.Scheme == "https" && next.URL.Scheme != "https":
		return fmt.Errorf("it redirects to %s://%s, where no credential is sent unless you name it", next.URL.Scheme, next.URL.Host)
	case len(earlier) > maxRedirects:
		return errors.New("it redirects in a circle")
	default:
		return nil
	}
}

// hostOf leaves out the rest of an address, which may hold a password. It returns "" for a bad one.
func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") {
		return parsed.Host
	}
	return ""
}

func (h *heat) get(ctx context.Context, path string, reply any) error {
	response, err := h.provider.Request(ctx, http.MethodGet, h.endpoint+path, &gophercloud.RequestOpts{OkCodes: []int{http.StatusOK}, KeepResponseBody: true})
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return json.NewDecoder(io.LimitReader(response.Body, maxReply)).Decode(reply)
}

var errNotHeat = errors.New("the reply is not in the form that OpenStack's API has")

// explain names the cause of a failed request. It quotes no reply, since one may echo a credential.
func explain(err error) error {
	var (
		status    gophercloud.ErrUnexpectedResponseCode
		network   net.Error
		untrusted *tls.CertificateVerificationError
		request   *url.Error
		malformed *json.SyntaxError
		mistyped  *json.UnmarshalTypeError
	)
	switch {
	case errors.As(err, &status) && status.Actual == http.StatusUnauthorized:
		return errors.New("the credentials were refused (HTTP 401)")
	case errors.As(err, &status) && status.Actual == http.StatusForbidden:
		return errors.New("the account is not allowed to do that (HTTP 403)")
	case errors.As(err, &status):
		return fmt.Errorf("the server answered HTTP %d %s", status.Actual, http.StatusText(status.Actual))
	case errors.As(err, &network) && network.Timeout():
		return errors.New("there was no whole answer in time; --timeout allows more")
	case errors.As(err, &untrusted):
		return fmt.Errorf("its certificate is not trusted (%w); name its authority with cacert or OS_CACERT", untrusted.Err)
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return errors.New("the reply was cut off")
	case errors.As(err, &malformed) || errors.As(err, &mistyped):
		return errNotHeat
	case errors.As(err, &request):
		return request.Err
	default:
		return err
	}
}
