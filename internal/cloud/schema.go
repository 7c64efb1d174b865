package cloud

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/gophercloud/gophercloud/v2"
	"golang.org/x/sync/errgroup"

	"heat-ls/internal/catalog"
	"heat-ls/internal/lists"
)

// Schema returns all of the cloud's resource types, or fails.
func (c *Connection) Schema(ctx context.Context, progress Progress) (*catalog.Cloud, error) {
	h, err := c.heat()
	if err != nil {
		return nil, err
	}
	listed, err := listTypes(ctx, h)
	if err != nil {
		return nil, h.failed("list the resource types", err)
	}
	cloud := &catalog.Cloud{Format: catalog.CloudFormat, Types: map[string]*catalog.CloudType{}, Unlisted: map[string]catalog.Absence{}}
	if cloud.Versions, err = listVersions(ctx, h); err != nil {
		return nil, h.failed("list the template versions", err)
	}

	// Only asking for a type tells whether it is unlisted because it is hidden, and so still works.
	names := lists.SortedSet(slices.AppendSeq(catalog.EveryTypeName(), maps.Keys(listed)))
	progress(0, len(names))
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelRequests)
	for _, name := range names {
		group.Go(func() error {
			described, err := describeType(ctx, h, name)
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
			progress(len(cloud.Types)+len(cloud.Unlisted), len(names))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	cloud.Release = cloud.NearestRelease()
	return cloud, nil
}

// listTypes returns each type's description by name. Heat leaves it out of the type's own schema.
func listTypes(ctx context.Context, h *service) (map[string]string, error) {
	var reply struct {
		Types []listing `json:"resource_types"`
	}
	err := h.get(ctx, "resource_types?with_description=true", &reply)
	if err == nil && len(reply.Types) == 0 {
		err = errBadReply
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

func listVersions(ctx context.Context, h *service) (map[string][]string, error) {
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

func describeType(ctx context.Context, h *service, name string) (*catalog.CloudType, error) {
	var described *catalog.CloudType
	err := h.get(ctx, "resource_types/"+url.PathEscape(name), &described)
	if err == nil && !described.Complete() {
		err = errBadReply
	}
	return described, err
}

// absenceOf reads the refusal to describe a type. It returns "" for any other failure.
func absenceOf(err error) catalog.Absence {
	var refusal gophercloud.ErrUnexpectedResponseCode
	if !errors.As(err, &refusal) {
		return ""
	}
	switch fault := faultType(refusal); {
	case fault == "NotSupported":
		return catalog.Concealed
	case fault == "ResourceTypeUnavailable":
		return catalog.NoService
	case refusal.Actual == http.StatusNotFound || fault == "InvalidGlobalResource":
		return catalog.Missing
	case refusal.Actual == http.StatusForbidden:
		return catalog.Withheld
	default:
		return ""
	}
}

// faultType returns the name of the exception in a refusal of Heat's, and "" for a proxy's page.
func faultType(refusal gophercloud.ErrUnexpectedResponseCode) string {
	var fault struct{ Error struct{ Type string } }
	_ = json.Unmarshal(refusal.Body, &fault)
	return fault.Error.Type
}
