package params

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// ReadURL fills in the query from an address.
// It refuses whatever it does not understand, since a slip could otherwise turn a gate off.
func (l List) ReadURL(rawQuery string) error {
	sent, err := url.ParseQuery(rawQuery)
	if err != nil {
		return fmt.Errorf("cannot read the parameters: %w; percent-encode their values", err)
	}
	taken := map[string]Parameter{}
	for _, p := range l {
		taken[p.Name] = p
	}
	names := slices.Sorted(maps.Keys(taken))
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no parameter %q; send any of %s", name, strings.Join(names, ", "))
		}
	}
	for _, name := range names {
		if err := taken[name].store(sent[name]); err != nil {
			return fmt.Errorf("the parameter %s %w", name, err)
		}
	}
	return l.confine()
}

// ReadArguments fills in the query from the arguments of a tool, which fit Schema.
func (l List) ReadArguments(sent map[string]json.RawMessage) error {
	for _, p := range l {
		value, found := sent[p.toolName()]
		var err error
		switch {
		case !found || p.NoTool:
		case p.Text != nil:
			err = json.Unmarshal(value, p.Text)
		case p.Paths != nil:
			err = json.Unmarshal(value, p.Paths)
		default:
			err = p.store([]string{string(value)})
		}
		if err != nil {
			return fmt.Errorf("the argument %s %w", p.toolName(), err)
		}
	}
	return l.confine()
}

// store takes the values that were sent for a parameter, of which there may be none.
func (p Parameter) store(values []string) (err error) {
	switch {
	case len(values) == 0 && p.Subject:
		return errors.New("is required")
	case len(values) == 0:
	case len(values) > 1 && p.Paths == nil:
		return errors.New("may be sent only once")
	case p.Switch != nil:
		// It is on when it is sent with no value, as a flag is.
		*p.Switch, err = strconv.ParseBool(cmp.Or(values[0], "true"))
		if err != nil {
			return errors.New("takes true, false or no value")
		}
	case p.Number != nil:
		*p.Number, err = strconv.Atoi(values[0])
		if err != nil || *p.Number < p.Least {
			return fmt.Errorf("takes a whole number from %d up", p.Least)
		}
	case slices.Contains(values, ""):
		return errors.New("needs a value")
	case p.Paths != nil:
		*p.Paths = values
	default:
		*p.Text = values[0]
	}
	return nil
}

func (p Parameter) toolName() string { return cmp.Or(p.ToolName, strings.ReplaceAll(p.Name, "-", "_")) }

// Schema describes the arguments of a tool.
func (l List) Schema() *jsonschema.Schema {
	object := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	object.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
	byOrder := func(a, b Parameter) int { return a.ToolOrder - b.ToolOrder }
	for _, p := range slices.SortedStableFunc(slices.Values(l), byOrder) {
		if p.NoTool {
			continue
		}
		// An empty text would silently turn a gate off.
		value := &jsonschema.Schema{Type: "string", MinLength: new(1), MaxLength: new(longestArgument)}
		switch {
		case p.Switch != nil:
			value = &jsonschema.Schema{Type: "boolean"}
		case p.Number != nil:
			value = &jsonschema.Schema{Type: "integer", Minimum: new(float64(p.Least))}
		case p.Paths != nil:
			value = &jsonschema.Schema{Type: "array", Items: value, MinItems: new(1), MaxItems: new(mostArguments)}
		}
		value.Description = cmp.Or(p.ToolHelp, p.Help)
		object.Properties[p.toolName()] = value
		object.PropertyOrder = append(object.PropertyOrder, p.toolName())
		if p.Subject {
			object.Required = append(object.Required, p.toolName())
		}
	}
	return object
}
