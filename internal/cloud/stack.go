package cloud

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/gophercloud/gophercloud/v2"
)

// ErrNoStack is wrapped by the error for a stack that the project does not have.
var ErrNoStack = errors.New("there is no such stack")

// masked is what Heat shows for the value of a hidden parameter.
const masked = "******"

// Stack is a deployed stack as Heat keeps it. Its texts can hold secrets in the clear: Heat masks
// neither the defaults in templates nor the environment files among Files.
type Stack struct {
	// Status is such as UPDATE_COMPLETE. Unless it is complete, the resources may not match the rest.
	Status string
	// Template is JSON, with its keys in the order of the original. It names files by their keys in Files.
	Template string
	// Files holds what the client sent, by the names that it gave: absolute file:// URLs from the openstack client.
	// Templates and environments are JSON, and a file that is not UTF-8 is base64.
	Files map[string]string
	// Environment is JSON: the parameters, defaults and registry of all environments and of the command
	// line, merged, with their values' types. It lacks the values that Heat masks, and Masked names those.
	Environment string
	Masked      []string
}

// Stack reads the stack with that name or ID.
func (c *Connection) Stack(ctx context.Context, nameOrID string) (*Stack, error) {
	h, err := c.heat()
	if err != nil {
		return nil, err
	}
	stack, err := readStack(ctx, h, nameOrID)
	if err != nil {
		return nil, h.failed(fmt.Sprintf("read the stack %q", nameOrID), err)
	}
	return stack, nil
}

func readStack(ctx context.Context, h *service, nameOrID string) (*Stack, error) {
	shown, err := findStack(ctx, h, nameOrID)
	if err != nil {
		return nil, err
	}
	path := "stacks/" + url.PathEscape(shown.Name) + "/" + url.PathEscape(shown.ID)
	var template json.RawMessage // its own text keeps the order of keys and the form of numbers
	if err := h.get(ctx, path+"/template", &template); err != nil || template[0] != '{' {
		return nil, cmp.Or(err, errBadReply)
	}
	stack := &Stack{Status: shown.Status, Template: string(template), Files: map[string]string{}}
	if stack.Environment, stack.Masked, err = readEnvironment(ctx, h, path+"/environment", shown.Parameters); err != nil {
		return nil, err
	}
	var files object
	err = h.get(ctx, path+"/files", &files)
	for name, raw := range files {
		stack.Files[name] = textOf(raw)
	}
	return stack, err
}

type shownStack struct {
	ID     string
	Name   string `json:"stack_name"`
	Status string `json:"stack_status"`
	// Parameters holds the values in effect.
	Parameters object
}

// findStack leaves the outputs out, since Heat would ask other services for them.
func findStack(ctx context.Context, h *service, nameOrID string) (*shownStack, error) {
	var reply struct{ Stack shownStack }
	err := h.get(ctx, "stacks/"+url.PathEscape(nameOrID)+"?resolve_outputs=false", &reply)
	refusal, _ := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err)
	switch shown := reply.Stack; {
	case faultType(refusal) == "EntityNotFound" || shown.Status == "DELETE_COMPLETE":
		return nil, ErrNoStack
	case err != nil:
		return nil, err
	case shown.ID == "" || shown.Name == "":
		return nil, errBadReply
	default:
		return &shown, nil
	}
}

// readEnvironment gives an environment without its masked values, and their names.
func readEnvironment(ctx context.Context, h *service, path string, inEffect object) (string, []string, error) {
	var environment *struct {
		Parameters object `json:"parameters,omitempty"`
		Defaults   object `json:"parameter_defaults,omitempty"`
		Registry   object `json:"resource_registry,omitempty"`
	}
	if err := h.get(ctx, path, &environment); err != nil || environment == nil {
		return "", nil, cmp.Or(err, errBadReply)
	}
	names := slices.Concat(
		environment.Defaults.drop(func(_, text string) bool { return text == masked }),
		environment.Parameters.drop(func(name, text string) bool { return text == masked || textOf(inEffect[name]) == masked }))
	environment.Registry.drop(func(name, target string) bool { return name == target }) // Heat lists each template as its own type
	text, err := json.Marshal(environment)
	return string(text), names, err
}

// object keeps the text of its values.
type object map[string]json.RawMessage

// drop deletes some entries, and returns their sorted names.
func (o object) drop(goes func(name, text string) bool) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if goes(name, textOf(o[name])) {
			names = append(names, name)
			delete(o, name)
		}
	}
	return names
}

// textOf unquotes a string, and leaves any other value as JSON. A client may send a template as an object.
func textOf(raw json.RawMessage) string {
	text := string(raw)
	_ = json.Unmarshal(raw, &text)
	return text
}
