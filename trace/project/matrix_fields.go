package project

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// MatrixWith is Matrix with the values of some fields.
func (p *Project) MatrixWith(fields []string) (*report.Matrix, error) {
	names, err := p.fieldsNamed(fields)
	if err != nil {
		return nil, err
	}
	m := p.Matrix()
	m.Fields = names
	for _, row := range m.Rows {
		row.Values = p.valuesOf(row.Item, names)
	}
	return m, nil
}

// fieldsNamed returns the names as the configuration or else the first item spells them.
func (p *Project) fieldsNamed(typed []string) ([]string, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	var known []string
	for _, member := range p.product.Members {
		for i := range member.Config.Types {
			known = append(known, member.Config.FieldNames(&member.Config.Types[i])...)
		}
	}
	for _, item := range p.product.Graph.Items() {
		for _, field := range item.Fields {
			known = append(known, field.Name)
		}
	}
	known = distinctNames(known)
	var names []string
	for _, name := range typed {
		at := slices.IndexFunc(known, func(other string) bool { return words.Same(name, other) })
		if at < 0 {
			return nil, unknownName("field", name, known)
		}
		names = append(names, known[at])
	}
	return distinctNames(names), nil
}

// distinctNames keeps the first spelling of each name.
func distinctNames(names []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, name := range names {
		key := words.Key(name)
		if !seen[key] {
			kept = append(kept, name)
		}
		seen[key] = true
	}
	return kept
}

// valuesOf gives every value of a field that is written more than once, and marks a default as one.
func (p *Project) valuesOf(item *trace.Item, names []string) map[string]string {
	if len(names) == 0 {
		return nil
	}
	values := map[string]string{}
	for _, name := range names {
		var written []string
		for _, field := range item.Fields {
			if words.Same(field.Name, name) && field.Value != "" && !slices.Contains(written, field.Value) {
				written = append(written, field.Value)
			}
		}
		if len(written) == 0 {
			written = p.defaultOf(item, name)
		}
		if len(written) > 0 {
			values[name] = strings.Join(written, "; ")
		}
	}
	return values
}

func (p *Project) defaultOf(item *trace.Item, name string) []string {
	t := p.product.HomeOf(item).Config.Type(item.Type)
	if t == nil {
		return nil
	}
	for _, field := range t.Defaults {
		if words.Same(field.Name, name) {
			return []string{strings.Join(field.Values, ", ") + " (default)"}
		}
	}
	return nil
}
