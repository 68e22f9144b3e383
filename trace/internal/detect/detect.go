// Package detect infers a configuration from a repository: its ID families, the
// files that declare them, the spellings that cite them, and where its code is.
// It goes by conventions and evidence, and says what it left out and why.
package detect

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Proposal is an inferred configuration.
type Proposal struct {
	plan   *plan
	Config *config.Config
	// Starter is set when no items were found, so that it only shows the way.
	Starter bool
	// LeftOut says what was passed over, and why.
	LeftOut []string
	// OtherIDs counts the IDs that stand as if declared, in the families that were passed over.
	OtherIDs int
}

// plan is a configuration while it is being worked out.
type plan struct {
	excludes          []exclusion
	types             []*itemType
	components, tests []string
	levels            []level
	links             []*link
	linkMentions      bool
	requestFolder     string
	// withBaseline is false where git's history cannot be judged.
	withBaseline bool
	leftOut      []string
	otherIDs     int
	evidence     evidence
	// markedTypes holds the type of each item that a format marks, by its ID, and namedFiles the files that those name.
	markedTypes map[string]*itemType
	namedFiles  map[string]bool
}

// Infer reads the tree. withBaseline asks for a baseline in force rather than in a comment.
//
// Implements: DSN-DETECT
func Infer(t *tree.Tree, withBaseline bool) (*Proposal, error) {
	return propose(surveyFiles(t, func(string) *surveyed { return nil }), withBaseline)
}

func propose(files []*surveyed, withBaseline bool) (_ *Proposal, err error) {
	s := newSurvey(files)
	p := &plan{withBaseline: withBaseline, requestFolder: s.requestFolder}
	p.chooseTypes(s)
	p.chooseExcludes(s)
	p.chooseCode(s)
	p.addRelations(s)
	p.chooseFieldLinks()
	p.chooseCodeLinks(s)
	proposal := &Proposal{plan: p, Starter: len(p.types) == 0, LeftOut: p.leftOut, OtherIDs: p.otherIDs}
	if proposal.Starter {
		p.addStarter()
	}
	proposal.Config, err = config.Parse("the inferred "+config.FileName, p.yaml(nil))
	if err != nil {
		return nil, fmt.Errorf("could not infer a configuration, so please write one: %w", err)
	}
	return proposal, nil
}

func (p *plan) leaveOut(format string, args ...any) {
	p.leftOut = append(p.leftOut, fmt.Sprintf(format, args...))
}

// addStarter fills in a small, working configuration for a repository without items.
func (p *plan) addStarter() {
	p.types = []*itemType{
		{name: "requirement", pattern: `REQ-\d+`},
		{name: "design", label: "design element", pattern: `DSN-\d+`},
	}
	p.links = []*link{
		{name: "Satisfies", from: []string{"design"}, to: []string{"requirement"}},
		{name: "Implements", from: []string{"component"}, to: []string{"requirement", "design"}},
		{name: "Verifies", from: []string{"test"}, to: []string{"requirement", "design"}},
	}
	if len(p.components) == 0 {
		p.components = []string{"src/**"}
	}
	if len(p.tests) == 0 {
		p.tests = []string{"tests/**", "**/*_test.go", "**/*.test.*"}
	}
}

// appendNew appends the values that are not in the list yet.
func appendNew(list []string, values ...string) []string {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

func globsOf(patterns ...string) config.Globs {
	var globs config.Globs
	for _, pattern := range patterns {
		if glob, err := config.ParseGlob(pattern); err == nil {
			globs = append(globs, glob)
		}
	}
	return globs
}
