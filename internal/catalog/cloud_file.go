package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
)

// CloudFormat is the version of the file that a Cloud is saved as. It rises only
// when an older heat-ls would misread the file; a new key does not raise it.
const CloudFormat = 1

// Cloud is what the API of one cloud says of its resource types. It must not be
// changed once Catalog has been called.
type Cloud struct {
	Format int `json:"heat_ls_schema"`
	// Release is the built-in release that the cloud is most like.
	Release string `json:"release"`
	// Versions maps a version key, such as heat_template_version, to its sorted values.
	Versions map[string][]string `json:"template_versions"`
	// Unlisted says why the cloud does not describe a built-in type.
	Unlisted map[string]Absence    `json:"unlisted"`
	Types    map[string]*CloudType `json:"types"`

	catalogs [len(releases)]struct {
		once    sync.Once
		catalog *Catalog
	}
}

// Absence is a reason for a cloud not to describe a type.
type Absence string

// The reasons.
const (
	// Missing types are not in the cloud's Heat.
	Missing Absence = "missing"
	// NoService types need a service that the cloud does not run.
	NoService Absence = "no service"
	// Concealed types work, but have the status Hidden.
	Concealed Absence = "hidden"
	// Withheld types were refused to the account that asked, and may work for another.
	Withheld Absence = "withheld"
)

// CloudType is a type in the form that Heat's API gives it.
type CloudType struct {
	Description string `json:"description,omitempty"`
	Support     struct {
		Status  Status `json:"status,omitempty"`
		Version string `json:"version,omitempty"`
	} `json:"support_status,omitzero"`
	Properties map[string]cloudSchema    `json:"properties"`
	Attributes map[string]cloudAttribute `json:"attributes"`
}

type cloudAttribute struct {
	Type        string `json:"type,omitempty"`
	Description string `json:"description,omitempty"`
}

type cloudSchema struct {
	Type          string            `json:"type"`
	Description   string            `json:"description,omitempty"`
	Required      bool              `json:"required,omitempty"`
	Default       data              `json:"default,omitzero"`
	Constraints   []cloudConstraint `json:"constraints,omitempty"`
	UpdateAllowed bool              `json:"update_allowed,omitempty"`
	Immutable     bool              `json:"immutable,omitempty"`
	// Schema holds a map's keys, or a list's item under "*".
	Schema map[string]cloudSchema `json:"schema,omitempty"`
}

type cloudConstraint struct {
	limits
	Custom      string `json:"custom_constraint,omitempty"`
	Description string `json:"description,omitempty"`
}

// ReadCloud reads the text that Encode gave, in any layout. The error completes
// a sentence about the file.
func ReadCloud(text string) (*Cloud, error) {
	content := []byte(strings.TrimPrefix(text, "\uFEFF"))
	var cloud Cloud
	err := json.Unmarshal(content, &cloud)
	var malformed *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &malformed):
		line := 1 + bytes.Count(content[:max(malformed.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("is not valid JSON at line %d; heat-ls schema pull writes it afresh", line)
	case cloud.Format > CloudFormat:
		return nil, fmt.Errorf("has format %d, and this heat-ls reads up to format %d; upgrade heat-ls, or pull the schema again", cloud.Format, CloudFormat)
	case cloud.Format < 1:
		return nil, errors.New("was not written by heat-ls schema pull")
	case errors.As(err, &mistyped):
		return nil, fmt.Errorf("is damaged at %q; heat-ls schema pull writes it afresh", mistyped.Field)
	case err != nil || len(cloud.Types) == 0:
		return nil, errors.New("is damaged; heat-ls schema pull writes it afresh")
	}
	for name, t := range cloud.Types {
		if !t.Complete() {
			return nil, fmt.Errorf("is damaged at the type %q; heat-ls schema pull writes it afresh", name)
		}
	}
	return &cloud, nil
}

// Complete reports whether t has the parts that every type has.
func (t *CloudType) Complete() bool { return t != nil && t.Properties != nil && t.Attributes != nil }

// Encode returns the file's text, which is the same for the same types.
func (c *Cloud) Encode() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(c)
	return text.Bytes(), err
}

// Catalog returns the cloud's types, with what the API leaves out taken from a
// built-in release: the one named, or else the cloud's Release, or else the
// newest. It is the same pointer each time.
func (c *Cloud) Catalog(release string) *Catalog {
	age := ageOf(cmp.Or(release, c.Release))
	if age < 0 {
		age = len(releases) - 1
	}
	slot := &c.catalogs[age]
	slot.once.Do(func() { slot.catalog = c.over(builtIn(age)) })
	return slot.catalog
}

// LooksLikeCloud reports whether text is a saved Cloud of any format, even a damaged one.
func LooksLikeCloud(text string) bool { return strings.Contains(text, `"heat_ls_schema"`) }
