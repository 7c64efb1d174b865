package cloud

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/gophercloud/gophercloud/v2"
)

const (
	// maxReply is far above the files of the largest stack.
	maxReply     = 64 << 20
	maxRedirects = 5
	maxRetries   = 3
	// parallelRequests is kind to a shared API.
	parallelRequests = 4
)

// service is one API of a cloud.
type service struct {
	provider *gophercloud.ProviderClient
	// endpoint ends with a slash.
	endpoint string
	headers  map[string]string
}

func (s *service) get(ctx context.Context, path string, reply any) error {
	options := gophercloud.RequestOpts{OkCodes: []int{http.StatusOK}, MoreHeaders: s.headers, JSONResponse: reply}
	_, err := s.provider.Request(ctx, http.MethodGet, s.endpoint+path, &options)
	return err
}

func (s *service) failed(action string, err error) error {
	return fmt.Errorf("cannot %s at %s: %w", action, hostOf(s.endpoint), explain(err))
}

func newHTTPClient(config *tls.Config, timeout time.Duration) http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = config
	return http.Client{Transport: limitedTransport{transport}, Timeout: timeout, CheckRedirect: stayOnHost}
}

// limitedTransport bounds every reply, also the refusals that gophercloud reads whole.
type limitedTransport struct{ *http.Transport }

func (t limitedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.Transport.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReply)
	}
	return response, err
}

// retryWhenBusy repeats a request that was answered with 429 or 503.
func retryWhenBusy(options Options) gophercloud.RetryFunc {
	return func(ctx context.Context, _, address string, _ *gophercloud.RequestOpts, err error, failures uint) error {
		refusal, _ := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err)
		if failures > maxRetries || refusal.Actual != http.StatusTooManyRequests && refusal.Actual != http.StatusServiceUnavailable {
			return err
		}
		delay, asked := retryAfter(refusal.ResponseHeader)
		if !asked {
			delay = time.Second << (failures - 1)
		} else if options.Timeout > 0 && delay > options.Timeout {
			return fmt.Errorf("it is busy (HTTP %d) and asks for a wait of %s; --timeout allows more", refusal.Actual, delay)
		}
		if options.Waiting != nil {
			options.Waiting(hostOf(address), delay)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(delay):
			return nil
		}
	}
}

// retryAfter reads seconds or a date. A date is compared with the server's own clock, which may differ from ours.
func retryAfter(header http.Header) (time.Duration, bool) {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	then, err := http.ParseTime(text)
	if err != nil {
		return 0, false
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now().Truncate(time.Second)
	}
	return max(then.Sub(now), 0), true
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

var errBadReply = errors.New("the reply is not in the form that OpenStack's API has")

// explain names the cause of a failed request. It quotes no reply, since one may echo a credential.
func explain(err error) error {
	var (
		status    gophercloud.ErrUnexpectedResponseCode
		network   net.Error
		untrusted *tls.CertificateVerificationError
		request   *url.Error
		malformed *json.SyntaxError
		mistyped  *json.UnmarshalTypeError
		tooLarge  *http.MaxBytesError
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
	case errors.As(err, &tooLarge):
		return fmt.Errorf("the reply is larger than the limit of %d MiB", maxReply>>20)
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return errors.New("the reply was cut off")
	case errors.As(err, &malformed) || errors.As(err, &mistyped):
		return errBadReply
	case errors.As(err, &request):
		return request.Err
	default:
		return err
	}
}
