package config

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/words"
)

// Parse reads a configuration. Its error lists every fault, each with file and line.
func Parse(file, text string) (*Config, error) {
	found := &problems{file: file}
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text)))
	c := &Config{Digest: digest, Ownership: defaultOwnership(), text: text}
	if root := parseYAML(text, found); root != nil && checkVersion(root, found) {
		decoder{found}.object(root, reflect.ValueOf(c).Elem(), "")
	}
	if len(found.all) == 0 {
		c.fillDefaults()
		validator{c, found}.validate()
	}
	if len(found.all) > 0 {
		return nil, errors.Join(found.all...)
	}
	return c, nil
}

// YAMLError is a fault in the syntax of YAML. Line is 0 if yaml.v3 does not tell it.
type YAMLError struct {
	Line  int
	Cause string
}

// DecodeYAML returns the first two documents in text. One that is not there has no content.
func DecodeYAML(text string) (first, second yaml.Node, fault *YAMLError) {
	stream := yaml.NewDecoder(strings.NewReader(text))
	err := stream.Decode(&first)
	if err == nil {
		err = stream.Decode(&second)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		fault = &YAMLError{Cause: strings.TrimPrefix(err.Error(), "yaml: ")}
		_, _ = fmt.Sscanf(fault.Cause, "line %d:", &fault.Line) // Some errors have no line.
		fault.Cause = strings.TrimPrefix(fault.Cause, fmt.Sprintf("line %d: ", fault.Line))
	}
	return first, second, fault
}

func parseYAML(text string, found *problems) *yaml.Node {
	if err := limit.Config.Check(int64(len(text))); err != nil {
		found.add(1, "it is larger than %s; use globs instead of lists of files", limit.Config)
		return nil
	}
	document, second, fault := DecodeYAML(text)
	switch past, isPast := errors.AsType[*limit.Error](limit.YAML(&document)); {
	case isPast:
		found.add(past.Line, "%s; %s", past.Cause, past.Remedy)
	case fault != nil:
		found.add(max(fault.Line, 1),
			"not valid YAML: %s; indent with spaces, and put patterns and globs in single quotes", fault.Cause)
	case len(second.Content) > 0 && second.Content[0].Tag != "!!null":
		found.add(second.Line, `a second YAML document starts here; remove the "---"`)
	case len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode:
		found.add(1, `no settings found; start the file with "version: %d"`, Version)
	default:
		return document.Content[0]
	}
	return nil
}

// checkVersion runs first, because the keys of a newer format would only be reported as unknown.
func checkVersion(root *yaml.Node, found *problems) bool {
	for i := 0; i < len(root.Content); i += 2 {
		if root.Content[i].Value != "version" {
			continue
		}
		value := root.Content[i+1]
		switch version, err := strconv.ParseFloat(value.Value, 64); {
		case err == nil && version == Version:
			*value = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!int", Value: strconv.Itoa(Version)}
			return true
		case err == nil && version > Version:
			found.add(value.Line, "version %s is newer than this tracemark reads (%d); upgrade tracemark", value.Value, Version)
		default:
			found.add(value.Line, `version %q does not exist; write "version: %d"`, value.Value, Version)
		}
		return false
	}
	found.add(1, `the version is missing; add "version: %d"`, Version)
	return true
}

func (c *Config) fillDefaults() {
	for i := range c.Types {
		t := &c.Types[i]
		t.Label = cmp.Or(t.Label, t.Name)
		if t.Style == StyleKiro || t.Style == StyleOpenSpec {
			t.Scope = ScopeFolder
		}
	}
	for i, e := range c.Externals {
		c.Externals[i].Label = cmp.Or(e.Label, e.Name)
	}
	for _, written := range c.outwardPaths() {
		*written = cleanPath(*written)
	}
	c.Ownership.Table = cleanPath(c.Ownership.Table)
	if len(c.ChangeRequests.Accepted) == 0 {
		c.ChangeRequests.Accepted = []string{"accepted"}
	}
	c.addNotationLinks()
}

func cleanPath(written string) string {
	if written == "" {
		return ""
	}
	return path.Clean(strings.ReplaceAll(written, `\`, "/"))
}

// The links that a notation brings with it, unless the configuration defines them.
const (
	LinkCovers  = "Covers"
	LinkDepends = "Depends"
	LinkPartOf  = "Part-of"

	LinkImplements = "Implements"
	LinkVerifies   = "Verifies"
	LinkRelates    = "Relates"
)

// IsRevisioned reports whether a pattern, which may be nil, is for IDs in OpenFastTrace's notation.
func IsRevisioned(id *ident.Pattern) bool { return id != nil && strings.Contains(id.String(), "~") }

func (c *Config) addNotationLinks() {
	var revisioned, kiro, tracey []string
	for _, t := range c.Types {
		switch {
		case t.Style == StyleKiro:
			kiro = append(kiro, t.Name)
		case t.Style == StyleTracey:
			tracey = append(tracey, t.Name)
		case IsRevisioned(t.ID):
			revisioned = append(revisioned, t.Name)
		}
	}
	covers := Link{Entry: Entry{Name: LinkCovers}, From: c.TypeNames(), To: slices.Clone(revisioned)}
	for _, external := range c.Externals {
		if IsRevisioned(external.ID) {
			covers.To = append(covers.To, external.Name)
		}
	}
	// A sibling's types are not known here.
	if slices.ContainsFunc(c.Siblings, func(s Sibling) bool { return IsRevisioned(s.ID) }) {
		covers.To = append(covers.To, trace.TypeUnknown)
	}
	code := []string{trace.TypeComponent, trace.TypeTest}
	for _, link := range []Link{
		covers,
		{Entry: Entry{Name: LinkDepends}, From: revisioned, To: revisioned, Assumption: true},
		{Entry: Entry{Name: LinkPartOf}, From: kiro, To: kiro},
		{Entry: Entry{Name: LinkImplements}, From: code, To: tracey},
		{Entry: Entry{Name: LinkVerifies}, From: []string{trace.TypeTest}, To: tracey},
		{Entry: Entry{Name: LinkRelates}, From: code, To: tracey, Assumption: true},
	} {
		if len(link.To) > 0 && c.Link(link.Name) == nil {
			c.Links = append(c.Links, link)
		}
	}
}

// Link returns the link of that name, in any letter case, or nil.
func (c *Config) Link(name string) *Link {
	if i := slices.IndexFunc(c.Links, func(l Link) bool { return words.Same(l.Name, name) }); i >= 0 {
		return &c.Links[i]
	}
	return nil
}
