package catalog

import (
	"bytes"
	"encoding/json"
	"sync"

	"heat-ls/internal/value"
)

// readRelease indexes a release's file without parsing it. The file is JSON
// with one member to a line, and with a line of its own for each type.
func readRelease(text []byte) *Catalog {
	types := map[string]func() *Type{}
	var factLines [][]byte
	inTypes := false
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, ",\r\n")
		key, body, isMember := bytes.Cut(line, []byte(`":`))
		switch {
		case !isMember:
			inTypes = false
		case string(body) == "{":
			inTypes = true
		case inTypes:
			name := string(key[1:])
			types[name] = sync.OnceValue(func() *Type {
				var record typeRecord
				must(json.Unmarshal(body, &record))
				return record.decode(name)
			})
		default:
			factLines = append(factLines, line)
		}
	}
	return newCatalog(sync.OnceValue(func() *facts {
		var f facts
		must(json.Unmarshal([]byte("{"+string(bytes.Join(factLines, []byte(",")))+"}"), &f))
		return &f
	}), types)
}

// data is a value in a file.
type data struct{ value.Value }

// UnmarshalJSON keeps the order of keys, and integers apart from floats.
func (d *data) UnmarshalJSON(text []byte) (err error) {
	d.Value, err = value.ParseJSON(string(text))
	return err
}

// MarshalJSON sorts keys, so that a file does not depend on the order of a reply.
func (d data) MarshalJSON() ([]byte, error) {
	text, _ := value.JSONText(d.Value)
	return []byte(text), nil
}

// IsZero makes omitzero leave out null.
func (d data) IsZero() bool { return d.Is(value.Null) }

type typeRecord struct {
	Support           Support                    `json:"support"`
	Properties        map[string]schemaRecord    `json:"properties"`
	UpdatePolicy      map[string]schemaRecord    `json:"update_policy"`
	Attributes        map[string]attributeRecord `json:"attributes"`
	DynamicAttributes string                     `json:"dynamic_attributes"`
	AnyProperties     bool                       `json:"any_properties"`
	SnapshotPolicy    bool                       `json:"snapshot_policy"`
	Translations      []translationRecord        `json:"translation_rules"`
}

type attributeRecord struct {
	Type    value.PropertyType `json:"type"`
	Support Support            `json:"support"`
}

type schemaRecord struct {
	Type            value.PropertyType      `json:"type"`
	Required        bool                    `json:"required"`
	Default         data                    `json:"default"`
	Constraints     []constraintRecord      `json:"constraints"`
	UpdateAllowed   bool                    `json:"update_allowed"`
	Immutable       bool                    `json:"immutable"`
	Implemented     *bool                   `json:"implemented"`
	AllowConversion bool                    `json:"allow_conversion"`
	Support         Support                 `json:"support"`
	Keys            map[string]schemaRecord `json:"schema"`
	Item            *schemaRecord           `json:"item"`
	ReplacedBy      []string                `json:"replaced_by"`
}

type constraintRecord struct {
	limits
	Custom string `json:"custom"`
}

// limits are the kinds of constraint that a release's file and Heat's API write alike.
type limits struct {
	Range  *bounds `json:"range,omitempty"`
	Length *bounds `json:"length,omitempty"`
	Modulo *struct {
		Step   data `json:"step"`
		Offset data `json:"offset"`
	} `json:"modulo,omitempty"`
	Allowed []data  `json:"allowed_values,omitzero"`
	Pattern *string `json:"allowed_pattern,omitempty"`
}

type bounds struct {
	Min data `json:"min,omitzero"`
	Max data `json:"max,omitzero"`
}

type translationRecord struct {
	Rule            string   `json:"rule"`
	Target          []string `json:"translation_path"`
	ValuePath       []string `json:"value_path"`
	ValueName       string   `json:"value_name"`
	CustomValuePath []string `json:"custom_value_path"`
	Value           data     `json:"value"`
	WhenTruthy      string   `json:"when_truthy"`
	Dangling        bool     `json:"dangling"`
}

func (r *typeRecord) decode(name string) *Type {
	t := &Type{
		Name: name, Support: r.Support.normal(),
		Properties: decodeSchemas(r.Properties), UpdatePolicy: decodeSchemas(r.UpdatePolicy),
		Attributes: make(map[string]*Attribute, len(r.Attributes)), DynamicAttributes: r.DynamicAttributes,
		AnyProperties: r.AnyProperties, SnapshotPolicy: r.SnapshotPolicy,
	}
	if t.Support.InPlace = t.Support.Substitute != ""; !t.Support.InPlace && t.Support.IsOld() {
		t.Support.Substitute = successorOf(name)
	}
	for name, attribute := range r.Attributes {
		t.Attributes[name] = &Attribute{Type: attribute.Type, Support: attribute.Support.normal()}
	}
	for _, rule := range r.Translations {
		t.Translations = append(t.Translations, Translation{
			Rule: rule.Rule, Target: rule.Target,
			ValuePath: rule.ValuePath, ValueName: rule.ValueName, CustomValuePath: rule.CustomValuePath,
			Value: rule.Value.Value, WhenTruthy: rule.WhenTruthy, Dangling: rule.Dangling,
		})
	}
	return t
}

func (s Support) normal() Support {
	if s.Status == "SUPPORTED" {
		s.Status = ""
	}
	return s
}

func decodeSchemas(records map[string]schemaRecord) Schemas {
	if records == nil {
		return nil
	}
	schemas := make(Schemas, len(records))
	for name, record := range records {
		schemas[name] = record.decode()
	}
	return schemas
}

func (r *schemaRecord) decode() *Schema {
	if r == nil {
		return nil
	}
	s := &Schema{
		Type: r.Type, Required: r.Required, Default: r.Default.Value,
		UpdateAllowed: r.UpdateAllowed, Immutable: r.Immutable, NotImplemented: r.Implemented != nil && !*r.Implemented,
		AllowConversion: r.AllowConversion, Support: r.Support.normal(),
		Keys: decodeSchemas(r.Keys), Item: r.Item.decode(), ReplacedBy: r.ReplacedBy,
	}
	for _, constraint := range r.Constraints {
		s.Constraints = append(s.Constraints, constraint.decode(constraint.Custom))
	}
	return s
}

// decode gives the custom constraint of that name if no limit is set.
func (r *limits) decode(custom string) value.Constraint {
	switch {
	case r.Range != nil:
		return value.Constraint{Kind: value.Range, Min: r.Range.Min.Value, Max: r.Range.Max.Value}
	case r.Length != nil:
		return value.Constraint{Kind: value.Length, Min: r.Length.Min.Value, Max: r.Length.Max.Value}
	case r.Modulo != nil:
		return value.Constraint{Kind: value.Modulo, Step: r.Modulo.Step.Value, Offset: r.Modulo.Offset.Value}
	case r.Pattern != nil:
		return value.Constraint{Kind: value.AllowedPattern, Text: *r.Pattern}
	case r.Allowed != nil:
		allowed := make([]value.Value, len(r.Allowed))
		for i, item := range r.Allowed {
			allowed[i] = item.Value
		}
		return value.Constraint{Kind: value.AllowedValues, Allowed: allowed}
	default:
		return value.Constraint{Kind: value.Custom, Text: custom}
	}
}
