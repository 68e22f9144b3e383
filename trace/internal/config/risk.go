package config

import (
	"slices"
	"strings"
)

// Risk holds what people declare about the things that a risk score is asked for. Each entry is a glob or an ID.
type Risk struct {
	Public       Globs        `yaml:"public"`
	Services     []NamedGlobs `yaml:"services,named"`
	Environments []NamedGlobs `yaml:"environments,named"`
	Tags         []NamedGlobs `yaml:"tags,named"`
}

// Entries returns the globs and IDs of all the lists.
func (r Risk) Entries() Globs {
	entries := slices.Clone(r.Public)
	for _, named := range slices.Concat(r.Services, r.Environments, r.Tags) {
		entries = append(entries, named.Globs...)
	}
	return entries
}

// The tags.
const (
	TagAuthentication = "authentication"
	TagDataBoundary   = "data-boundary"
	TagSecurity       = "security"
	TagPayment        = "payment"
	TagCriticalSystem = "critical-system"
)

// RiskTags returns every tag.
func RiskTags() []string {
	return []string{TagAuthentication, TagDataBoundary, TagSecurity, TagPayment, TagCriticalSystem}
}

// Within returns what is left of a pattern that starts with a sibling's name, as in "client:src/**".
func (g Glob) Within(sibling string) (rest Glob, is bool) {
	written, is := strings.CutPrefix(g.written, sibling+":")
	rest, err := ParseGlob(written)
	return rest, is && err == nil
}

func (v validator) checkRisk() {
	for _, tag := range v.Risk.Tags {
		if !slices.Contains(RiskTags(), tag.Name) {
			v.unknown(tag.Line, "risk.tags", "tag", tag.Name, RiskTags())
		}
	}
}
