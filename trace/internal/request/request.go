// Package request reads change requests: what each lists, who signed it, and how it read in the past.
package request

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Closed is the state of a request whose work is done.
const Closed = "closed"

// Request is one change request, as one version of its file has it.
type Request struct {
	// Request's State is "" if the file is malformed. What depends on a policy is left for [Ledger.Judge].
	report.Request
	// Text is the whole file. Only today's version has it.
	Text string
	// Meaning is the digest of all that it says, but for its state and its signatures.
	Meaning string
	Signatures
	// Faults holds what is wrong with the file.
	Faults []trace.Finding

	impacts
	// state is the field as it is written, with any remark.
	state trace.Field
	// commit holds this version, and is zero for today's.
	commit tree.Hash
}

// StateLine returns the line of its State.
func (r *Request) StateLine() int { return max(r.state.Line, 1) }

// parser reads requests for one repository.
type parser struct {
	config     *config.Config
	vocabulary *marker.Vocabulary
	// markdown knows no types, since a request declares no item.
	markdown *markdown.Extractor
}

func newParser(c *config.Config) parser {
	none := &config.Config{}
	return parser{c, marker.NewVocabulary(c), markdown.NewExtractor(none, marker.NewVocabulary(none))}
}

func newRequest(id, file string) *Request {
	return &Request{Request: report.Request{ID: id, Path: file, Impacts: []string{}, Fields: []trace.Field{}}}
}

func (r *Request) malformed(line int, text finding.Text, fix string) {
	r.Faults = append(r.Faults, finding.At(codes.RequestMalformed, r.Path, line, r.ID, text, fix))
}

func (p parser) parse(id, file, text string) *Request {
	r := newRequest(id, file)
	text, r.Signatures = cutSignatures(text)
	top, err := p.markdown.Preamble(text)
	if err != nil {
		r.malformed(1, finding.KeyRequestUnread.Say("%s cannot be read: %v", id, err),
			"keep a request to its fields and a short text")
		return r
	}
	r.Title = strings.TrimLeft(strings.TrimPrefix(top.Title, id), " :—–-.")
	r.Fields = append(r.Fields, top.Fields...)
	p.readFields(r, top)
	if r.State != "" {
		r.Meaning = p.meaningOf(withState(text, r.state, "state"))
	}
	return r
}

// readFields sets the state of a sound request, and says what is wrong with any other.
func (p parser) readFields(r *Request, top markdown.Preamble) {
	states := fieldsNamed(top.Fields, "State")
	if len(states) == 0 {
		states = fieldsNamed(top.Fields, "Status")
	}
	lists := fieldsNamed(top.Fields, "Impacts")
	unclear := ""
	for _, field := range lists {
		unclear = cmp.Or(p.addImpacts(r, field.Value), unclear)
	}
	titled := config.RequestID(top.Title + ".md")
	switch {
	case top.Fault.Message != "":
		r.malformed(
			top.FaultLine,
			finding.KeyRequestFrontMatter.Say("%s has front matter that is not read: %s", r.ID, top.Fault),
			`make it valid YAML between two "---" lines`,
		)
	case titled != r.ID && sameSeries(titled, r.ID):
		r.malformed(1, finding.KeyRequestHeading.Say("%s is headed %s", r.ID, titled),
			"make the heading and the file's name agree")
	case unclear != "":
		r.malformed(lists[0].Line, finding.KeyImpactsProse.Say("%s has %s in prose in its Impacts", r.ID, unclear),
			"list only IDs there, with any remark in parentheses")
	case len(states) == 0 || states[0].Value == "":
		r.malformed(1, finding.KeyNoState.Say("%s has no State", r.ID), `add "State: draft" before the first sub-heading`)
	case slices.ContainsFunc(states, func(f trace.Field) bool { return !words.Same(f.Value, states[0].Value) }):
		r.malformed(states[1].Line, finding.KeyTwoStates.Say("%s has more than one State", r.ID), "keep one")
	case len(lists) == 0:
		r.malformed(1, finding.KeyNoImpacts.Say("%s has no Impacts", r.ID),
			`add "Impacts:" and its IDs before the first sub-heading`)
	default:
		r.state = states[0]
		r.State = strings.Trim(stateRemark().ReplaceAllString(r.state.Value, ""), " .")
	}
}

var (
	// stateRemark is the one remark that leaves a state as it is. Any other may be a condition.
	stateRemark = lazy.Regexp(`(?i)\((by |on |\d)[^)]*\)`)
	placeholder = lazy.Regexp(`(?i)^([-–—_.?\s]*|tbd|tbc|todo|none|n/?a|pending|<.*>)$`)
)

// Lacks returns a finding for each thing that an accepted request must have, and this one has not.
func (r *Request) Lacks(policy config.ChangeRequests) []trace.Finding {
	var findings []trace.Finding
	for _, name := range policy.Required {
		if field, _ := markdown.Field(r.Fields, name); placeholder().MatchString(field.Value) {
			findings = append(findings, finding.At(codes.RequestIncomplete, r.Path, max(field.Line, r.state.Line), r.ID,
				finding.KeyRequestLacks.Say("%s is %s, but has no %s", r.ID, r.State, name),
				fmt.Sprintf(`fill in "%s:" before the first sub-heading`, name)))
		}
	}
	if field, _ := markdown.Field(r.Fields, "Impacts"); len(r.Impacts) == 0 {
		findings = append(findings, finding.At(codes.RequestMalformed, r.Path, field.Line, r.ID,
			finding.KeyImpactsEmpty.Say("%s is accepted, but its Impacts lists nothing", r.ID),
			"list the IDs that it allows to change"))
	}
	return findings
}

func sameSeries(a, b string) bool {
	stemA, _, _ := ident.Numbered(a)
	stemB, _, _ := ident.Numbered(b)
	return stemA == stemB
}

func fieldsNamed(fields []trace.Field, name string) []trace.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f trace.Field) bool { return !words.Same(f.Name, name) })
}
