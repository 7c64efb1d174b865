package catalog

import (
	"bytes"
	"encoding/json"
	"sync"

	"heat-ls/internal/lists"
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

// typeRecord and schemaRecord add to a Type and a Schema the fields that a release's file has in another form.
type typeRecord struct {
	Type
	Properties   map[string]*schemaRecord
	UpdatePolicy map[string]*schemaRecord `json:"update_policy"`
	Translations []struct {
		Translation
		Value data
	} `json:"translation_rules"`
}

type schemaRecord struct {
	Schema
	Default     data
	Constraints []constraintRecord
	Implemented *bool
	Keys        map[string]*schemaRecord `json:"schema"`
	Item        *schemaRecord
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

func (r *typeRecord) decode(name string) *Type {
	t := r.Type
	t.Name, t.Support = name, r.Support.normal()
	t.Properties, t.UpdatePolicy = decodeSchemas(r.Properties), decodeSchemas(r.UpdatePolicy)
	if t.Support.InPlace = t.Support.Substitute != ""; !t.Support.InPlace && t.Support.IsOld() {
		t.Support.Substitute = successorOf(name)
	}
	for _, attribute := range t.Attributes {
		attribute.Support = attribute.Support.normal()
	}
	for _, rule := range r.Translations {
		rule.Translation.Value = rule.Value.Value
		t.Translations = append(t.Translations, rule.Translation)
	}
	return &t
}

func (s Support) normal() Support {
	if s.Status == "SUPPORTED" {
		s.Status = ""
	}
	return s
}

func decodeSchemas(records map[string]*schemaRecord) Schemas {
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
	s := r.Schema
	s.Default, s.NotImplemented, s.Support = r.Default.Value, r.Implemented != nil && !*r.Implemented, r.Support.normal()
	s.Keys, s.Item = decodeSchemas(r.Keys), r.Item.decode()
	for _, constraint := range r.Constraints {
		s.Constraints = append(s.Constraints, constraint.decode(constraint.Custom))
	}
	return &s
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
		return value.Constraint{Kind: value.AllowedValues, Allowed: lists.Map(r.Allowed, func(item data) value.Value { return item.Value })}
	default:
		return value.Constraint{Kind: value.Custom, Text: custom}
	}
}
