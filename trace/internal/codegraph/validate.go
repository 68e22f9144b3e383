package codegraph

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

const (
	available   = "available"
	unavailable = "unavailable"
)

// validate returns the first fault of a fragment, with its file and its element.
func (f *Fragment) validate() error {
	if err := f.validateAdapter(); err != nil {
		return fmt.Errorf("%s: adapter %q: %w", f.Source, f.Adapter.ID, err)
	}
	nodes := make(map[string]bool, len(f.Nodes))
	edges := make(map[string]bool, len(f.Edges))
	for i, node := range f.Nodes {
		err := errors.Join(isNew(node.ID, nodes), isFilled("label", node.Label),
			isDeclared(node.Kind, nodeKinds(), f.Adapter.Capabilities.NodeKinds), validateLocation(node.Location))
		if err != nil {
			return fmt.Errorf("%s: %s: %w", f.Source, elementName("node", node.ID, i), err)
		}
	}
	for i, edge := range f.Edges {
		if err := errors.Join(isNew(edge.ID, edges), f.validateEdge(edge, nodes)); err != nil {
			return fmt.Errorf("%s: %s: %w", f.Source, elementName("edge", edge.ID, i), err)
		}
	}
	return nil
}

func (f *Fragment) validateAdapter() error {
	a := f.Adapter
	errs := []error{isFilled("id", a.ID), isFilled("version", a.Version), isFilled("sourceTool", a.SourceTool)}
	switch {
	case strings.Contains(a.ID, "::") || strings.HasSuffix(a.ID, ":"):
		errs = append(errs, errors.New(`its id cannot hold "::", which parts it from the IDs of its nodes`))
	case a.Status == unavailable && len(f.Nodes)+len(f.Edges) > 0:
		errs = append(errs, errors.New("it is unavailable, but emits nodes or edges; leave those empty"))
	default:
		errs = append(errs, isAmong("status", a.Status, []string{available, unavailable}))
	}
	for _, kind := range a.Capabilities.NodeKinds {
		errs = append(errs, isAmong("node kind", kind, nodeKinds()))
	}
	for _, kind := range a.Capabilities.EdgeKinds {
		errs = append(errs, isAmong("edge kind", kind, edgeKinds()))
	}
	return errors.Join(errs...)
}

func (f *Fragment) validateEdge(edge *report.Edge, nodes map[string]bool) error {
	for _, end := range []string{edge.From, edge.To} {
		if !nodes[end] && !f.borrowed[end] {
			return fmt.Errorf("its end %q is no node of this fragment; add the node", end)
		}
	}
	return errors.Join(
		isDeclared(edge.Kind, edgeKinds(), f.Adapter.Capabilities.EdgeKinds),
		isAmong("confidence", string(edge.Confidence), confidences()),
		isFilled("evidence", edge.Evidence), isFilled("sourceTool", edge.SourceTool), validateLocation(edge.Location),
	)
}

func isFilled(field, value string) error {
	if strings.TrimSpace(value) == "" {
		return fmt.Errorf("it has no %s", field)
	}
	return nil
}

func isNew(id string, seen map[string]bool) error {
	if seen[id] {
		return errors.New("its id is a duplicate")
	}
	seen[id] = true
	return isFilled("id", id)
}

// confidences lists them from the strongest.
func confidences() []string {
	return []string{string(report.Direct), string(report.Inferred), string(report.Heuristic)}
}

func isAmong(what, value string, known []string) error {
	if !slices.Contains(known, value) {
		return fmt.Errorf("the %s %q is unknown; write %s", what, value, words.Either(known))
	}
	return nil
}

// isDeclared may go by declared alone, because the adapter's capabilities were validated first.
func isDeclared(kind string, known, declared []string) error {
	switch {
	case slices.Contains(declared, kind):
		return nil
	case slices.Contains(known, kind):
		return fmt.Errorf("the kind %q is not declared; add it to the adapter's capabilities", kind)
	}
	return isAmong("kind", kind, known)
}

var absolutePath = lazy.Regexp(`^(/|~/|[A-Za-z]:|file:)`)

// validateLocation also brings the path into the form that all adapters share.
func validateLocation(at *report.Location) error {
	if at == nil {
		return nil
	}
	file := path.Clean(strings.ReplaceAll(at.File, `\`, "/"))
	switch {
	case at.File == "":
		return errors.New("its location has no file")
	case absolutePath().MatchString(file):
		return fmt.Errorf("the path %q is absolute; write it from the root", at.File)
	case file == ".." || strings.HasPrefix(file, "../"):
		return fmt.Errorf("the path %q escapes the root", at.File)
	case at.Line != nil && *at.Line < 1:
		return fmt.Errorf("the line %d is invalid; lines count from 1", *at.Line)
	case at.Column != nil && *at.Column < 0:
		return fmt.Errorf("the column %d is invalid; columns count from 0", *at.Column)
	}
	at.File = file
	return nil
}
