package baseline

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Requests is the folder of change requests.
type Requests struct {
	Policy config.ChangeRequests
	// Readable is false if no folder is configured, or it cannot be listed.
	Readable bool
	// All is sorted by ID.
	All []*Request
}

// Request is one change request.
type Request struct {
	report.Request
	// listed holds the stable IDs that it lists one by one.
	listed map[string]bool
	ranges []extract.Target
}

// Find returns the request with that ID, in any letter case, or nil.
func (rs *Requests) Find(id string) *Request {
	if i := slices.IndexFunc(rs.All, func(r *Request) bool { return strings.EqualFold(r.ID, id) }); i >= 0 {
		return rs.All[i]
	}
	return nil
}

// Lists reports whether the request's Impacts holds an ID, in any revision.
func (r *Request) Lists(id string) bool {
	if r.listed[ident.Stable(id)] {
		return true
	}
	stem, _, _ := ident.Numbered(id)
	return slices.ContainsFunc(r.ranges, func(t extract.Target) bool {
		first, last := path.Join(t.Folder, t.ID), path.Join(t.Folder, t.Through)
		firstStem, _, _ := ident.Numbered(first)
		lastStem, _, _ := ident.Numbered(last)
		return firstStem == lastStem && stem == firstStem && trace.CompareIDs(first, id) <= 0 && trace.CompareIDs(id, last) <= 0
	})
}

// requestReader parses requests for one repository.
type requestReader struct {
	*judge
	vocabulary *marker.Vocabulary
	// markdown knows no types, since a request declares no item.
	markdown *markdown.Extractor
}

func (j *judge) readRequests() {
	j.Requests = &Requests{Policy: j.policy()}
	dir := j.Requests.Policy.Dir
	if dir == "" {
		if len(j.Freezes) > 0 {
			j.note(codes.RequestsUnconfigured, "change requests: no folder is configured, so none can be verified")
		}
		return
	}
	names, err := j.ListFolder(dir)
	if err != nil {
		j.note(codes.RequestsUnread, "change requests: NOT VERIFIED — cannot read %s%s", dir, tree.Because(err))
		return
	}
	none := &config.Config{}
	reader := requestReader{j, marker.NewVocabulary(j.Config), markdown.NewExtractor(none, marker.NewVocabulary(none))}
	slices.SortFunc(names, trace.CompareIDs)
	for _, name := range names {
		if id := config.RequestID(name); id != "" {
			reader.read(id, path.Join(dir, name))
		}
	}
	j.Requests.Readable = true
	j.note(codes.RequestsRead, "change requests: %d read from %s", len(j.Requests.All), dir)
}

func (rr requestReader) read(id, file string) {
	malformed := func(line int, text finding.Text, fix string) {
		rr.Findings = append(rr.Findings, finding.At(codes.RequestMalformed, file, line, id, text, fix))
	}
	if twin := rr.Requests.Find(id); twin != nil {
		twin.Accepted = false
		malformed(1, finding.KeyRequestTwin.Say("%s is also the ID of %s", id, twin.Path),
			"give one of them the next free number")
		return
	}
	r := &Request{Request: report.Request{ID: id, Path: file, Impacts: []string{}, Fields: []trace.Field{}}, listed: map[string]bool{}}
	rr.Requests.All = append(rr.Requests.All, r)
	text, err := rr.ReadText(file)
	if err != nil {
		malformed(1, finding.KeyRequestUnread.Say("%s cannot be read: %v", id, err),
			"make it a readable UTF-8 file")
		return
	}
	top, err := rr.markdown.Preamble(text)
	if err != nil {
		malformed(1, finding.KeyRequestUnread.Say("%s cannot be read: %v", id, err),
			"keep a request to its fields and a short text")
		return
	}
	r.Title = strings.TrimLeft(strings.TrimPrefix(top.Title, id), " :—–-.")
	r.Fields = append(r.Fields, top.Fields...)
	states, lists := fieldsNamed(top.Fields, "State"), fieldsNamed(top.Fields, "Impacts")
	if len(states) == 0 {
		states = fieldsNamed(top.Fields, "Status")
	}
	unclear := ""
	for _, field := range lists {
		unclear = cmp.Or(rr.addImpacts(r, field.Value), unclear)
	}
	titled := config.RequestID(top.Title + ".md")
	switch {
	case top.Fault.Message != "":
		malformed(top.FaultLine, finding.KeyRequestFrontMatter.Say("%s has front matter that is not read: %s", id, top.Fault),
			`make it valid YAML between two "---" lines`)
	case titled != id && sameSeries(titled, id):
		malformed(1, finding.KeyRequestHeading.Say("%s is headed %s", id, titled),
			"make the heading and the file's name agree")
	case unclear != "":
		malformed(lists[0].Line, finding.KeyImpactsProse.Say("%s has %s in prose in its Impacts", id, unclear),
			"list only IDs there, with any remark in parentheses")
	case len(states) == 0 || states[0].Value == "":
		malformed(1, finding.KeyNoState.Say("%s has no State", id),
			`add "State: draft" before the first sub-heading`)
	case slices.ContainsFunc(states, func(f trace.Field) bool { return !words.Same(f.Value, states[0].Value) }):
		malformed(states[1].Line, finding.KeyTwoStates.Say("%s has more than one State", id),
			"keep one")
	case len(lists) == 0:
		malformed(1, finding.KeyNoImpacts.Say("%s has no Impacts", id),
			`add "Impacts:" and its IDs before the first sub-heading`)
	default:
		rr.settle(r, states[0])
		if r.Accepted && len(r.Impacts) == 0 {
			malformed(lists[0].Line, finding.KeyImpactsEmpty.Say("%s is accepted, but its Impacts lists nothing", id),
				"list the IDs that it allows to change")
		}
	}
}

func sameSeries(a, b string) bool {
	stemA, _, _ := ident.Numbered(a)
	stemB, _, _ := ident.Numbered(b)
	return stemA == stemB
}

func fieldsNamed(fields []trace.Field, name string) []trace.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f trace.Field) bool { return !words.Same(f.Name, name) })
}

var (
	note = lazy.Regexp(`\([^)]*\)|~~.*?~~`)
	// signature is the one remark that leaves a state as it is. Any other may be a condition.
	signature   = lazy.Regexp(`(?i)\((by |on |\d)[^)]*\)`)
	placeholder = lazy.Regexp(`(?i)^([-–—_.?\s]*|tbd|tbc|todo|none|n/?a|pending|<.*>)$`)
)

// settle decides whether a sound request counts.
func (rr requestReader) settle(r *Request, state trace.Field) {
	policy := rr.Requests.Policy
	r.State = strings.Trim(signature().ReplaceAllString(state.Value, ""), " .")
	r.Accepted = len(without([]string{r.State}, policy.Accepted)) == 0
	if !r.Accepted {
		return
	}
	for _, name := range policy.Required {
		if field, _ := markdown.Field(r.Fields, name); placeholder().MatchString(field.Value) {
			rr.Findings = append(rr.Findings, finding.At(codes.RequestIncomplete, r.Path, max(field.Line, state.Line), r.ID,
				finding.KeyRequestLacks.Say("%s is %s, but has no %s", r.ID, r.State, name), fmt.Sprintf(`fill in "%s:" before the first sub-heading`, name)))
		}
	}
}

// addImpacts reads a list of IDs, and returns any that stands in prose, where it may as well be excluded as listed.
// An ID after another repository's name, in a folder that several share, lists nothing here.
func (rr requestReader) addImpacts(r *Request, value string) (unclear string) {
	for entry := range strings.FieldsFuncSeq(note().ReplaceAllString(value, ""), func(c rune) bool { return c == ',' || c == ';' }) {
		entry = strings.Trim(entry, " .")
		if covered, isRange := rr.vocabulary.Range(strings.TrimPrefix(entry, rr.Config.Name+":")); isRange {
			r.Impacts = append(r.Impacts, entry)
			r.ranges = append(r.ranges, covered)
			continue
		}
		inProse := false
		for word := range strings.FieldsSeq(entry) {
			id := strings.ReplaceAll(strings.Trim(word, "[].:"), "–", "-")
			switch isID := ident.Resembles(ident.Word(id)) || strings.ContainsAny(id, "/:"); {
			case isID && !inProse:
				r.Impacts = append(r.Impacts, id)
				r.listed[ident.Stable(strings.TrimPrefix(id, rr.Config.Name+":"))] = true
				inProse = strings.HasSuffix(word, ".")
			case isID && rr.vocabulary.IDs().First(id) != "":
				unclear = id
			case word != "and":
				inProse = true
			}
		}
	}
	return unclear
}
