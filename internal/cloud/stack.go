package cloud

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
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
	Name, ID string
	// Status is such as UPDATE_COMPLETE. Unless it is complete, the resources may not match the rest.
	Status string
	// Template is JSON, with its keys in the order of the original. It names files by their keys in Files.
	Template string
	// Files holds what the client sent, by the names that it gave: absolute file:// URLs from the openstack client.
	// Templates and environments are JSON, and a file that is not UTF-8 is base64.
	Files map[string]string
	// Environment is JSON: all environments and the command line's parameters, merged, with their values' types.
	Environment string
	// Parameters holds the value in effect of each of the template's parameters, and of OS::stack_id and its like.
	// They are text, and a list's items are joined by commas: Environment and Template have the exact values.
	Parameters map[string]string
	// Masked and MaskedDefaults are the sorted names whose values are not known: in Parameters or the
	// Environment's parameters, and in its parameter_defaults.
	Masked, MaskedDefaults []string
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
	stack, err := findStack(ctx, h, nameOrID)
	if err != nil {
		return nil, err
	}
	path := "stacks/" + url.PathEscape(stack.Name) + "/" + url.PathEscape(stack.ID)
	if stack.Template, err = getObject(ctx, h, path+"/template"); err != nil {
		return nil, err
	}
	if stack.Environment, err = getObject(ctx, h, path+"/environment"); err != nil {
		return nil, err
	}
	var files map[string]json.RawMessage
	if err := h.get(ctx, path+"/files", &files); err != nil {
		return nil, err
	}
	stack.Files = texts(files)

	var environment struct {
		Parameters map[string]json.RawMessage
		Defaults   map[string]json.RawMessage `json:"parameter_defaults"`
	}
	if err := json.Unmarshal([]byte(stack.Environment), &environment); err != nil {
		return nil, err
	}
	stack.Masked = maskedNames(stack.Parameters, texts(environment.Parameters))
	stack.MaskedDefaults = maskedNames(texts(environment.Defaults))
	return stack, nil
}

// findStack leaves the outputs out, since Heat would ask other services for them.
func findStack(ctx context.Context, h *service, nameOrID string) (*Stack, error) {
	var reply struct {
		Stack struct {
			ID         string
			Name       string `json:"stack_name"`
			Status     string `json:"stack_status"`
			Parameters map[string]json.RawMessage
		}
	}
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
		return &Stack{Name: shown.Name, ID: shown.ID, Status: shown.Status, Parameters: texts(shown.Parameters)}, nil
	}
}

// getObject returns the reply's own text, which keeps the order of keys and the form of numbers.
func getObject(ctx context.Context, h *service, path string) (string, error) {
	var reply json.RawMessage
	err := h.get(ctx, path, &reply)
	if err == nil && reply[0] != '{' {
		err = errBadReply
	}
	return string(reply), err
}

// texts unquotes the strings, and leaves other values as JSON. A client may send a template as an object.
func texts(values map[string]json.RawMessage) map[string]string {
	all := make(map[string]string, len(values))
	for name, raw := range values {
		text := string(raw)
		_ = json.Unmarshal(raw, &text)
		all[name] = text
	}
	return all
}

func maskedNames(sections ...map[string]string) []string {
	var names []string
	for _, section := range sections {
		for name, text := range section {
			if text == masked {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
