package cloud_test

import (
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/cloud"
	"heat-ls/internal/cloud/cloudtest"
	"heat-ls/internal/inventory"
)

const (
	images  = cloudtest.GlancePath + "/images"
	flavors = cloudtest.NovaPath + "/flavors/detail"
)

func (given settings) inventory(t *testing.T, s *cloudtest.Server) (*inventory.Inventory, error) {
	connection, err := given.connect(t, s)
	if err != nil {
		return nil, err
	}
	return connection.Inventory(t.Context(), given.report)
}

// where uses handler for the requests whose query has that text.
func where(query string, handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.RawQuery, query) {
			handler(w, r)
		} else {
			cloudtest.ServeServices(w, r)
		}
	}
}

func TestInventory(t *testing.T) {
	s := start(t)
	s.Mux.HandleFunc(cloudtest.CinderPath+"/os-availability-zone", reply(403, `{"forbidden": {"code": 403}}`))
	s.Mux.HandleFunc(cloudtest.CinderPath+"/types", reply(200, `{"volume_types": []}`))
	var refused atomic.Bool
	s.Mux.HandleFunc(flavors, where("marker", func(w http.ResponseWriter, r *http.Request) {
		if refused.Swap(true) {
			cloudtest.ServeServices(w, r)
		} else {
			busy(429, "0")(w, r)
		}
	}))
	var left []int
	before := time.Now().Truncate(time.Second)
	pulled, err := settings{variables: passwordVariables + " OS_REGION_NAME=north", progress: func(done, total int) { left = append(left, total-done) }}.inventory(t, s)
	if err != nil {
		t.Fatal(err)
	}
	if pulled.Pulled.Before(before) || pulled.Pulled.After(time.Now()) || len(left) != left[0]+1 || left[len(left)-1] != 0 {
		t.Errorf("it is dated %v, and the steps left were %v", pulled.Pulled, left)
	}
	pulled.Pulled = time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC)
	got, _ := pulled.Encode()
	want, err := os.ReadFile("../inventory/testdata/format1.json")
	if diff := cmp.Diff(string(want), string(got)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestInventoryPassesOver(t *testing.T) {
	type reasons = map[string]inventory.Reason
	for name, c := range map[string]struct {
		pattern string
		handler http.HandlerFunc
		want    reasons
	}{
		"a forbidden service":    {images, reply(403, ""), reasons{"images": inventory.Forbidden, "unlisted_images": inventory.Forbidden}},
		"an old Glance":          {images, where("visibility=all", reply(400, "")), reasons{"unlisted_images": inventory.Unsupported}},
		"a missing extension":    {cloudtest.NeutronPath + "/quotas/", reply(404, ""), reasons{"network_quotas": inventory.Unsupported}},
		"nothing for a slow one": {flavors, where("marker", slowly), reasons{}},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.Mux.HandleFunc(c.pattern, c.handler)
			pulled, err := settings{variables: passwordVariables}.inventory(t, s)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.want, pulled.PassedOver); diff != "" {
				t.Error(diff)
			}
			text, _ := pulled.Encode()
			for key := range c.want {
				if strings.Contains(string(text), "\n \""+key+`"`) {
					t.Errorf("the file has %s all the same", key)
				}
			}
			if len(pulled.Flavors.Items()) != 2 || len(pulled.VolumeTypes.Items()) != 2 {
				t.Errorf("a page is lost:\n%s", text)
			}
		})
	}
}

func slowly(w http.ResponseWriter, r *http.Request) {
	w.(http.Flusher).Flush()
	time.Sleep(100 * time.Millisecond)
	cloudtest.ServeServices(w, r)
}

func TestInventoryFails(t *testing.T) {
	endless := func(w http.ResponseWriter, r *http.Request) {
		marker, _ := strconv.Atoi(r.URL.Query().Get("marker"))
		fmt.Fprintf(w, `{"flavors": [], "flavors_links": [{"rel": "next", "href": "?marker=%d"}]}`, marker+1)
	}
	huge := func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"flavors": "`, strings.Repeat("x", 64<<20))
	}
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    string
	}{
		"it stalls":                 {stall, "no whole answer in time"},
		"a later page stalls":       {where("marker", stallInBody), "on page 2, there was no whole answer in time"},
		"it is cut off":             {cutOff(200), "cut off"},
		"a later page is forbidden": {where("marker", reply(403, "")), "on page 2, the account is not allowed"},
		"a later page is gone":      {where("marker", reply(404, "")), "on page 2, the server answered HTTP 404"},
		"an outage is no lack":      {busy(503, "0"), "HTTP 503"},
		"the token expires":         {reply(401, cloudtest.Token), "HTTP 401"},
		"a redirect":                {elsewhere, "no credential is sent"},
		"a web page":                {reply(200, "<html>"), "not in the form"},
		"no list is no empty list":  {reply(200, "{}"), "not in the form"},
		"a nameless item":           {reply(200, `{"flavors": [{}]}`), "not in the form"},
		"unreadable links":          {reply(200, `{"flavors": [], "flavors_links": {"next": "?marker=1"}}`), "not in the form"},
		"pages in a circle":         {reply(200, `{"flavors": [], "next": "?marker=1"}`), "in a circle"},
		"pages without end":         {endless, "limit of 1000 pages"},
		"a reply without end":       {huge, "limit of 64 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.Mux.HandleFunc(flavors, c.handler)
			given := settings{variables: passwordVariables}
			if strings.HasSuffix(name, "stalls") {
				given.options.Timeout = time.Second
			}
			_, err := given.inventory(t, s)
			expectFailure(t, err, "cannot read the flavors at 127.0.0.1")
			expectFailure(t, err, c.want)
		})
	}
}

func TestInventoryOfNothing(t *testing.T) {
	for want, given := range map[string]settings{
		"needs a sign-in to Keystone":          {options: cloud.Options{Endpoint: "HEAT"}},
		"Nova, Neutron or Cinder in south":     {variables: passwordVariables + " OS_REGION_NAME=south"},
		"the cloud lets this account list not": {variables: passwordVariables + " OS_REGION_NAME=small"},
	} {
		t.Run(want, func(t *testing.T) {
			s := start(t)
			s.Mux.HandleFunc("GET "+cloudtest.NovaPath+"/", reply(403, ""))
			_, err := given.inventory(t, s)
			expectFailure(t, err, want)
		})
	}
	s := start(t)
	s.Mux.HandleFunc("POST /v3/auth/tokens", reply(201, `{"token": {"catalog": []}}`))
	_, err := settings{variables: passwordVariables}.inventory(t, s)
	expectFailure(t, err, "not to a project")
}

func TestEndpointOverride(t *testing.T) {
	s := start(t)
	entry := "{region_name: small, block-storage-endpoint-override: '" + s.URL + "/volume', auth: {auth_url: URL, username: bo, password: SECRET}}"
	pulled, err := settings{entry: entry}.inventory(t, s)
	if err != nil || len(pulled.VolumeTypes.Items()) != 2 || pulled.PassedOver["images"] != inventory.NoService {
		t.Errorf("got %+v and %v", pulled, err)
	}
}
