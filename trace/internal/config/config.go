// Package config reads and validates .tracemark.yaml.
package config

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// FileName is the configuration's name, and marks a project's root.
const FileName = ".tracemark.yaml"

// StateFolder holds what tracemark itself keeps in a repository.
const StateFolder = ".tracemark"

// Version is the newest format that this program reads.
const Version = 1

// Config is a valid configuration with its defaults filled in.
// Lists tagged "named" are mappings in the file, kept in the order written.
type Config struct {
	Version        int            `yaml:"version"`
	Name           string         `yaml:"name"`
	Exclude        Globs          `yaml:"exclude"`
	Types          []Type         `yaml:"types,named"`
	Code           Code           `yaml:"code"`
	Folders        []NamedGlobs   `yaml:"folders,named"`
	Links          []Link         `yaml:"links,named"`
	Externals      []External     `yaml:"externals,named"`
	Siblings       []Sibling      `yaml:"siblings,named"`
	Rules          []Rule         `yaml:"rules"`
	Baselines      []Baseline     `yaml:"baselines,named"`
	ChangeRequests ChangeRequests `yaml:"change_requests"`
	Fragments      Globs          `yaml:"fragments"`
	Ownership      Ownership      `yaml:"ownership"`
	Risk           Risk           `yaml:"risk"`
	Site           Site           `yaml:"site"`

	// IsSurvey is set for the first reading of inference, to which any label may be that of a link.
	// It wants only what documents declare, so their markers, runs and faults are not read.
	IsSurvey bool
	// Digest identifies the text that the configuration was read from.
	Digest string
	text   string
}

// Entry is the name and place of one entry in the file.
type Entry struct {
	Name string
	Line int
}

// The values of a type's style and scope.
const (
	StyleKiro     = "kiro"
	StyleTracey   = "tracey"
	StyleOpenSpec = "openspec"
	// StyleAnyID takes every item that the format of a file marks, whatever its ID.
	StyleAnyID  = "any-id"
	ScopeFolder = "folder"
)

// Type is a type of document item.
type Type struct {
	Entry
	ID       *ident.Pattern `yaml:"id"`
	Files    Globs          `yaml:"files"`
	Label    string         `yaml:"label"`
	Required []string       `yaml:"required"`
	Fields   []FieldValues  `yaml:"fields,named"`
	// Defaults gives the value that an item has where it lacks a field.
	Defaults []FieldValues `yaml:"defaults,named"`
	Origin   bool          `yaml:"origin"`
	Style    string        `yaml:"style"`
	Scope    string        `yaml:"scope"`
	// DeclaredBy holds the patterns of lines that declare an item in a form that is not built in.
	DeclaredBy []LinePattern `yaml:"declared_by"`
}

// Holds reports whether items of this type may be declared in the file at path.
func (t *Type) Holds(path string) bool { return len(t.Files) == 0 || t.Files.Match(path) }

// FieldValues is a field's name and a set of values for it.
type FieldValues struct {
	Entry
	Values []string `yaml:",value"`
}

// NamedGlobs is a name for a set of paths.
type NamedGlobs struct {
	Entry
	Globs Globs `yaml:",value"`
}

// Code says where components and tests are.
type Code struct {
	Components Globs        `yaml:"components"`
	Tests      Globs        `yaml:"tests"`
	Levels     []NamedGlobs `yaml:"levels,named"`
	// LinkMentions makes any declared ID in a comment a link.
	LinkMentions bool `yaml:"link_mentions"`
}

// Level returns the first level that holds path, or "".
func (c *Code) Level(path string) string {
	for _, level := range c.Levels {
		if level.Globs.Match(path) {
			return level.Name
		}
	}
	return ""
}

// Link is a kind of link.
type Link struct {
	Entry
	From       []string `yaml:"from"`
	To         []string `yaml:"to"`
	Assumption bool     `yaml:"assumption"`
	// Reassess makes a suspect of the upstream end when the downstream end changes.
	Reassess bool `yaml:"reassess"`
	// Spellings write the link at its downstream end, as its name does.
	Spellings []string `yaml:"spellings"`
	// Upstream spellings write the link at its upstream end.
	Upstream []string `yaml:"upstream"`
}

// Joins reports whether the link may go between two types. An unknown type fits either end.
func (l *Link) Joins(from, to string) bool {
	return (from == trace.TypeUnknown || slices.Contains(l.From, from)) &&
		(to == trace.TypeUnknown || slices.Contains(l.To, to) || slices.Contains(l.To, trace.TypeUnknown))
}

// External is a document elsewhere that declares IDs cited here.
type External struct {
	Entry
	ID     *ident.Pattern `yaml:"id"`
	Source string         `yaml:"source"`
	Label  string         `yaml:"label"`
}

// Rule asks one thing of each active item of a type: Needs, Cites, Forbids or Verdict.
type Rule struct {
	Line    int
	Name    string        `yaml:"name"`
	Type    string        `yaml:"type"`
	Where   []FieldValues `yaml:"where,named"`
	Needs   string        `yaml:"needs"`
	Level   string        `yaml:"level"`
	Cites   string        `yaml:"cites"`
	Forbids []FieldValues `yaml:"forbids,named"`
	Verdict string        `yaml:"verdict"`
}

// Conditions returns the fields that the rule goes by, with their values.
func (r Rule) Conditions() []FieldValues { return slices.Concat(r.Where, r.Forbids) }

// Baseline is a family of git tags that freeze some types.
type Baseline struct {
	Entry
	Tags   string   `yaml:"tags"`
	Covers []string `yaml:"covers"`
	// Required makes it a fault that no tag of the family freezes anything.
	Required bool `yaml:"required"`
	// Since is the tag at which change control began, or "" for the first.
	Since string `yaml:"since"`
}

// ChangeRequests says where requests are kept and which of them count.
type ChangeRequests struct {
	Line     int
	Dir      string   `yaml:"dir"`
	Accepted []string `yaml:"accepted"`
	Required []string `yaml:"required"`
	Template string   `yaml:"template"`
	// Approvers holds the e-mail addresses that may accept and close a request. If it is empty, any may.
	Approvers []string `yaml:"approvers"`
	// Independent keeps whoever wrote an edit from accepting, closing or reviewing it.
	Independent bool `yaml:"independent"`
}

// Site holds what only the site needs.
type Site struct {
	// SourceURL is the address of a line of the hosted source, with {commit}, {path} and {line} in it.
	SourceURL string `yaml:"source_url"`
}

// Freezes reports whether a tag of that name is one of the baseline's.
func (b *Baseline) Freezes(tag string) bool { return doublestar.MatchUnvalidated(b.Tags, tag) }

// Baseline returns the baseline of that name, or nil. A nil Config has none.
func (c *Config) Baseline(name string) *Baseline {
	for i := 0; c != nil && i < len(c.Baselines); i++ {
		if c.Baselines[i].Name == name {
			return &c.Baselines[i]
		}
	}
	return nil
}

// RequestIDPattern matches the ID of a change request, such as CR-007 or ECR-2026-014.
const RequestIDPattern = `\pL+(?:[-_]\pL+)*[-_]?\d+(?:[-_]\d{2,}\b)*`

var requestName = lazy.Regexp(`^` + RequestIDPattern)

// RequestID returns the ID that a file in the request folder is named for, or "".
// A title may follow it, as in "CR-007-longer-timeout.md".
func RequestID(fileName string) string {
	if !IsMarkdown(fileName) {
		return ""
	}
	return requestName().FindString(fileName)
}

// Skips reports whether a file is never scanned: it is excluded, or is tracemark's own.
// A change request is scanned only if its ID is also that of an item.
func (c *Config) Skips(file string) bool {
	if file == FileName || strings.HasPrefix(file, StateFolder+"/") || file == c.ChangeRequests.Template ||
		c.Exclude.Match(file) || c.IsExport(file) {
		return true
	}
	if c.ChangeRequests.Dir == "" || path.Dir(file) != c.ChangeRequests.Dir {
		return false
	}
	id := RequestID(path.Base(file))
	return id != "" && !slices.ContainsFunc(c.Types, func(t Type) bool { return t.ID != nil && t.ID.Matches(id) })
}

// Type returns the document type of that name, or nil.
func (c *Config) Type(name string) *Type {
	for i := range c.Types {
		if c.Types[i].Name == name {
			return &c.Types[i]
		}
	}
	return nil
}

// IDs returns the patterns of the types that have one.
func (c *Config) IDs() ident.Set {
	var ids ident.Set
	for _, t := range c.Types {
		if t.ID != nil {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

// TypeNames returns every type in report order.
func (c *Config) TypeNames() []string {
	return slices.Concat(namesOf(c.Externals), namesOf(c.Types), []string{trace.TypeComponent, trace.TypeTest})
}

// Covered reports whether some baseline covers the type.
func (c *Config) Covered(typeName string) bool {
	return slices.ContainsFunc(c.Baselines, func(b Baseline) bool { return slices.Contains(b.Covers, typeName) })
}

// TracesCode reports whether a file is among the components or the tests.
func (c *Config) TracesCode(path string) bool {
	return c.Code.Components.Match(path) || c.Code.Tests.Match(path)
}

// MayDeclareIn reports whether a file is among the files of some type.
func (c *Config) MayDeclareIn(path string) bool {
	return slices.ContainsFunc(c.Types, func(t Type) bool { return t.Holds(path) })
}

// HasPatternFor reports whether some type's declared_by applies to a file.
func (c *Config) HasPatternFor(path string) bool {
	return slices.ContainsFunc(c.Types, func(t Type) bool { return len(t.DeclaredBy) > 0 && t.Holds(path) })
}

// Names reports whether some type lists a file under its files.
func (c *Config) Names(path string) bool {
	return slices.ContainsFunc(c.Types, func(t Type) bool { return t.Files.Match(path) })
}

// TracesBelow reports whether the configuration may expect items somewhere below folder.
func (c *Config) TracesBelow(folder string) bool {
	return c.Code.Components.Reach(folder) || c.Code.Tests.Reach(folder) ||
		slices.ContainsFunc(c.Types, func(t Type) bool { return len(t.Files) == 0 || t.Files.Reach(folder) })
}

// FieldNames returns the fields that the configuration gives a meaning for a type.
func (c *Config) FieldNames(t *Type) []string {
	names := slices.Concat(t.Required, namesOf(t.Fields), namesOf(t.Defaults))
	for _, rule := range c.Rules {
		if rule.Type == t.Name {
			names = append(names, namesOf(rule.Conditions())...)
		}
	}
	return names
}
