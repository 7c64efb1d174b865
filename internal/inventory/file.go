package inventory

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Format is the version of the file. It rises only when an older heat-ls would
// misread the file; a new key does not raise it.
const Format = 1

type header struct {
	Format int `json:"heat_ls_inventory"`
}

// Encode returns the file's text, which is the same for the same inventory.
func (i *Inventory) Encode() ([]byte, error) {
	text, err := json.MarshalIndent(struct {
		header
		*Inventory
	}{header{Format}, i}, "", " ")
	return append(text, '\n'), err
}

// Read reads the text that Encode gave, in any layout. The error completes a sentence about the file.
func Read(text string) (*Inventory, error) {
	const remedy = "heat-ls inventory pull writes it afresh"
	content := []byte(strings.TrimPrefix(text, "\uFEFF"))
	// The version comes first, since a newer file may have any shape.
	var version header
	if malformed, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(content, &version)); ok {
		line := 1 + bytes.Count(content[:max(malformed.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("is not valid JSON at line %d; %s", line, remedy)
	}
	if version.Format > Format {
		return nil, fmt.Errorf("has format %d, and this heat-ls reads up to format %d; upgrade heat-ls, or pull the inventory again", version.Format, Format)
	}
	if version.Format < 1 {
		return nil, errors.New("was not written by heat-ls inventory pull")
	}
	var read Inventory
	err := json.Unmarshal(content, &read)
	switch mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); {
	case ok:
		return nil, fmt.Errorf("is damaged at %q; %s", strings.ReplaceAll(mistyped.Field, ".Identity", ""), remedy)
	case err != nil:
		return nil, fmt.Errorf("is damaged (%w); %s", err, remedy)
	case read.Pulled.IsZero():
		return nil, fmt.Errorf("has no date; %s", remedy)
	}
	return &read, nil
}

// Resembles reports whether text is a saved inventory of any format, even a damaged one.
func Resembles(text string) bool { return strings.Contains(text, `"heat_ls_inventory"`) }
