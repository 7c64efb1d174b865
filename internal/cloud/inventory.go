package cloud

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	tokens2 "github.com/gophercloud/gophercloud/v2/openstack/identity/v2/tokens"
	tokens3 "github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"
	"golang.org/x/sync/errgroup"

	"heat-ls/internal/inventory"
)

// Inventory returns what the project has. It passes over what the cloud lacks or forbids, and fails for any other fault.
func (c *Connection) Inventory(ctx context.Context, progress Progress) (*inventory.Inventory, error) {
	project, err := c.project()
	if err != nil {
		return nil, err
	}
	pulled := &inventory.Inventory{
		Pulled: time.Now().UTC().Truncate(time.Second), Project: project.Name, Region: c.account.endpoint.Region,
		PassedOver: map[string]inventory.Reason{},
	}
	parts := inventoryParts(pulled, project.ID)
	services := map[*api]*service{}
	for _, p := range parts {
		services[p.api] = c.find(p.api, project.ID)
	}
	if !slices.ContainsFunc(parts, func(p part) bool { return services[p.api] != nil }) {
		return nil, c.notInCatalog("Glance, Nova, Neutron or Cinder")
	}

	progress(0, len(parts))
	var mu sync.Mutex
	var done int
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelRequests)
	for _, p := range parts {
		group.Go(func() error {
			reason, err := p.pull(ctx, services[p.api])
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			if reason != "" {
				pulled.PassedOver[p.key] = reason
			}
			done++
			progress(done, len(parts))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if len(pulled.PassedOver) == len(parts) {
		return nil, errors.New("the cloud lets this account list nothing; check its roles in the project")
	}
	// Glance can only list the unlisted images together with the others.
	if !pulled.UnlistedImages.IsZero() {
		pulled.UnlistedImages = inventory.NewList(slices.DeleteFunc(slices.Clone(pulled.UnlistedImages.Items()), func(image inventory.Image) bool {
			_, outcome := pulled.Images.Find(image.ID)
			return outcome == inventory.Found
		}))
	}
	return pulled, nil
}

// pull returns the reason if the part has to be passed over.
func (p part) pull(ctx context.Context, s *service) (inventory.Reason, error) {
	if s == nil {
		return inventory.NoService, nil
	}
	err := p.read(ctx, s)
	switch refusal, _ := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err); {
	case err == nil:
		return "", nil
	case refusal.Actual == http.StatusForbidden:
		return inventory.Forbidden, nil
	case refusal.Actual == http.StatusNotFound, refusal.Actual == http.StatusNotImplemented, errors.Is(err, errors.ErrUnsupported):
		return inventory.Unsupported, nil
	default:
		return "", s.failed("read the "+strings.ReplaceAll(p.key, "_", " "), err)
	}
}

func (c *Connection) project() (project inventory.Identity, err error) {
	switch result := c.provider.GetAuthResult().(type) {
	case nil:
		return project, errors.New("an inventory needs a sign-in to Keystone, and the settings reach only Heat; name a cloud with an auth_url")
	case tokens2.CreateResult:
		if token, err := result.ExtractToken(); err == nil {
			project = inventory.Identity{ID: token.Tenant.ID, Name: token.Tenant.Name}
		}
	case interface {
		ExtractProject() (*tokens3.Project, error)
	}:
		if scope, err := result.ExtractProject(); err == nil && scope != nil {
			project = inventory.Identity{ID: scope.ID, Name: scope.Name}
		}
	}
	if project.ID == "" {
		return project, errors.New("the sign-in is not to a project; give a project_name or project_id")
	}
	return project, nil
}

// api is a service as a catalog lists it.
type api struct {
	// types are its names there, the best first.
	types []string
	// version is added to an address that has none.
	version string
}

var (
	glance  = &api{[]string{"image"}, "v2/"}
	nova    = &api{[]string{"compute"}, "v2.1/"}
	neutron = &api{[]string{"network"}, "v2.0/"}
	cinder  = &api{[]string{"volumev3", "block-storage", "block-store", "volumev2", "volume"}, "v3/PROJECT/"}
)

var endsInVersion = regexp.MustCompile(`://.+/v\d[\d.]*/([^/]+/)?$`)

// find returns nil for a service that the cloud lacks.
func (c *Connection) find(wanted *api, projectID string) *service {
	var override string
	for _, name := range wanted.types {
		override = cmp.Or(override, c.account.settings[strings.ReplaceAll(name, "-", "_")+"_endpoint_override"])
	}
	address := cmp.Or(override, c.locate(wanted.types...))
	if address == "" {
		return nil
	}
	if address = gophercloud.NormalizeURL(address); !endsInVersion.MatchString(address) {
		address += strings.Replace(wanted.version, "PROJECT", url.PathEscape(projectID), 1)
	}
	return &service{provider: c.provider, endpoint: address}
}
