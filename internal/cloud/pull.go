// Package cloud asks an OpenStack cloud for its resource types. Nothing else in
// heat-ls uses the network.
package cloud

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"golang.org/x/sync/errgroup"

	"heat-ls/internal/catalog"
)

// parallelRequests is kind to a shared API.
const parallelRequests = 4

// Options say which cloud to ask, and how.
type Options struct {
	// Cloud names an entry of clouds.yaml. Without it the OS_* variables are used.
	Cloud  string
	Region string
	// Endpoint is Heat's address, in place of the one in the service catalog. With
	// no auth_url it is used without signing in.
	Endpoint string
	Insecure bool
	// Timeout bounds each request.
	Timeout time.Duration
	// AskPassword, if set, is called when the settings have none.
	AskPassword func(user string) (string, error)
	// Progress, if set, is called after each type, and by one goroutine at a time.
	Progress func(done, total int)
}

// Pull returns all of a cloud's resource types, or fails.
func Pull(ctx context.Context, options Options) (*catalog.Cloud, error) {
	h, err := connect(ctx, options)
	if err != nil {
		return nil, err
	}
	defer h.provider.HTTPClient.CloseIdleConnections()
	listed, err := h.list(ctx)
	if err != nil {
		return nil, h.failed("list the resource types", err)
	}
	cloud := &catalog.Cloud{Format: catalog.CloudFormat, Types: map[string]*catalog.CloudType{}, Unlisted: map[string]catalog.Absence{}}
	if cloud.Versions, err = h.versions(ctx); err != nil {
		return nil, h.failed("list the template versions", err)
	}

	// Only asking for a type tells whether it is unlisted because it is hidden, and so still works.
	names := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(catalog.EveryTypeName(), maps.Keys(listed)))))
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelRequests)
	for _, name := range names {
		group.Go(func() error {
			described, err := h.describe(ctx, name)
			absence := absenceOf(err)
			description, isListed := listed[name]
			if err != nil && (absence == "" || isListed) {
				return h.failed("read "+name, err)
			}
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				cloud.Unlisted[name] = absence
			} else {
				described.Description = description
				cloud.Types[name] = described
			}
			if options.Progress != nil {
				options.Progress(len(cloud.Types)+len(cloud.Unlisted), len(names))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	cloud.Release = cloud.NearestRelease()
	return cloud, nil
}

func (h *heat) failed(action string, err error) error {
	return fmt.Errorf("cannot %s at %s: %w", action, hostOf(h.endpoint), explain(err))
}

// list returns each type's description by name. Heat leaves it out of the type's own schema.
func (h *heat) list(ctx context.Context) (map[string]string, error) {
	var reply struct {
		Types []listing `json:"resource_types"`
	}
	err := h.get(ctx, "resource_types?with_description=true", &reply)
	if err == nil && len(reply.Types) == 0 {
		err = errNotHeat
	}
	descriptions := map[string]string{}
	for _, t := range reply.Types {
		descriptions[t.Name] = t.Description
	}
	return descriptions, err
}

type listing struct {
	Name        string `json:"resource_type"`
	Description string `json:"description"`
}

// UnmarshalJSON also takes a bare name, which is all that an old Heat gives.
func (l *listing) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &l.Name) == nil {
		return nil
	}
	type fields listing
	return json.Unmarshal(text, (*fields)(l))
}

func (h *heat) versions(ctx context.Context) (map[string][]string, error) {
	var reply struct {
		Versions []struct {
			Version string
			Aliases []string
		} `json:"template_versions"`
	}
	err := h.get(ctx, "template_versions", &reply)
	if gophercloud.ResponseCodeIs(err, http.StatusForbidden) || gophercloud.ResponseCodeIs(err, http.StatusNotFound) {
		err = nil // the release's own will do
	}
	versions := map[string][]string{}
	for _, version := range reply.Versions {
		for _, name := range append(version.Aliases, version.Version) {
			key, text, _ := strings.Cut(name, ".")
			versions[key] = append(versions[key], text)
			slices.Sort(versions[key])
		}
	}
	return versions, err
}

func (h *heat) describe(ctx context.Context, name string) (*catalog.CloudType, error) {
	var described *catalog.CloudType
	err := h.get(ctx, "resource_types/"+url.PathEscape(name), &described)
	if err == nil && !described.Complete() {
		err = errNotHeat
	}
	return described, err
}

// absenceOf reads the refusal to describe a type. It returns "" for any other failure.
func absenceOf(err error) catalog.Absence {
	var refusal gophercloud.ErrUnexpectedResponseCode
	if !errors.As(err, &refusal) {
		return ""
	}
	var fault struct{ Error struct{ Type string } }
	_ = json.Unmarshal(refusal.Body, &fault) // a proxy's page has no type
	switch {
	case fault.Error.Type == "NotSupported":
		return catalog.Concealed
	case fault.Error.Type == "ResourceTypeUnavailable":
		return catalog.NoService
	case refusal.Actual == http.StatusNotFound || fault.Error.Type == "InvalidGlobalResource":
		return catalog.Missing
	case refusal.Actual == http.StatusForbidden:
		return catalog.Withheld
	default:
		return ""
	}
}
