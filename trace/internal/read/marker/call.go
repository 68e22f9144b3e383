package marker

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// Call is a decorator, annotation, attribute, call or macro in code.
type Call struct {
	// Name is the last part of what is called: "verifies" in pytest.mark.verifies.
	Name string
	Line int
	// Arguments holds the string literals and bare names among the arguments.
	Arguments []Argument
	// Decorates is set for anything but a plain call or macro.
	Decorates bool
}

// Argument is a string literal's content, or a bare name.
type Argument struct {
	Text   string
	Line   int
	Quoted bool
}

// role is what the arguments of a call are for.
type role int

const (
	unknown role = iota
	// citing arguments are there to name IDs.
	citing
	// labelling arguments are tags or titles, which may hold IDs.
	labelling
	// data is given to the test or its runner, and cites nothing.
	data
)

func (r role) holdsIDs() bool { return r == citing || r == labelling }

func citingNames() []string {
	return []string{"req", "reqs", "requirement", "requirements", "verifies", "covers", "traces", "traceability"}
}

func (v *Vocabulary) roleOf(key string, decorates bool) role {
	if v.IsLink(key) || slices.Contains(citingNames(), key) {
		return citing
	}
	switch strings.ReplaceAll(key, " ", "") {
	case "recordproperty", "property", "section", "subcase":
		return labelling
	case "tag", "tags", "trait", "category", "testcategory", "testproperty", "label",
		"displayname", "description", "fact", "theory", "test", "testmethod", "parameterizedtest":
		if decorates {
			return labelling
		}
	case "parametrize", "param", "skip", "skipif", "xfail", "patch", "object", "example", "expand", "inlinedata",
		"testcase", "datarow", "values", "valuesource", "csvsource", "disabled", "ignore", "case", "shouldpanic", "doc":
		return data
	}
	return unknown
}

// IsBuiltInCall reports whether a decorator of that name cites IDs under every configuration.
func IsBuiltInCall(name string) bool {
	return (&Vocabulary{}).roleOf(callKey(name), true).holdsIDs()
}

// MayCiteIn reports whether a call of that name can hold markers, so that the arguments of most need no reading.
func (v *Vocabulary) MayCiteIn(name, arguments string, decorates bool) bool {
	key := callKey(name)
	// A slip in the name is reported only beside an ID.
	return decorates || v.roleOf(key, false).holdsIDs() ||
		((v.numberIDs || v.MayCite(arguments)) && v.meantName(key) != "")
}

// IsMarkerName reports whether a decorator of that name would cite IDs, or is a slip for one that would.
func (v *Vocabulary) IsMarkerName(name string) bool {
	return v.roleOf(callKey(name), true).holdsIDs() || v.meantName(callKey(name)) != ""
}

func callKey(name string) string { return words.Key(strings.TrimSuffix(name, "Attribute")) }

// meantName returns the citing name that key is a slip for, or "".
func (v *Vocabulary) meantName(key string) string {
	if s := v.meantSpelling(key); s != nil && (s.form == colon || s.form == atSign) {
		return s.key
	}
	for _, name := range append(citingNames(), "recordproperty", "record property", "displayname") {
		if words.IsTypo(key, name) {
			return name
		}
	}
	return ""
}

// Call reads the IDs that a call cites.
func (v *Vocabulary) Call(call Call) extract.Markers {
	key := callKey(call.Name)
	switch v.roleOf(key, call.Decorates) {
	case citing:
		return v.citingCall(call, key, call.Arguments)
	case labelling:
		// [Trait("Requirement", "A")] names what it cites in its first argument.
		if len(call.Arguments) > 1 && v.roleOf(words.Key(call.Arguments[0].Text), false) == citing {
			return v.citingCall(call, words.Key(call.Arguments[0].Text), call.Arguments[1:])
		}
		return v.labellingCall(call)
	case unknown:
		return v.unknownCall(call, key)
	default:
		// NUnit's [TestCase(1, Category = "A")] labels one of its cases.
		at := slices.IndexFunc(call.Arguments, func(a Argument) bool { return !a.Quoted && a.Text == "Category" })
		if at < 0 {
			return extract.Markers{}
		}
		call.Arguments = call.Arguments[at:min(at+2, len(call.Arguments))]
		return v.labellingCall(call)
	}
}

func (v *Vocabulary) citingCall(call Call, key string, arguments []Argument) extract.Markers {
	s := cmp.Or(v.spellingNamed(key), &spelling{written: call.Name})
	var markers extract.Markers
	for _, argument := range arguments {
		// req("GET", "/v1") in a test's body is just a call.
		if !v.LeadsWithID(argument.Text) && (!argument.Quoted || !call.Decorates) {
			continue
		}
		targets := v.newTargetList(s)
		targets.readLine(argument.Line, ident.Clean(argument.Text))
		markers.Add(targets.Markers)
	}
	if markers.Empty() && call.Decorates {
		markers.AddFault(noID(call.Line, call.Name, "write each ID as a string literal; variables are not evaluated"))
	}
	return markers
}

func (v *Vocabulary) labellingCall(call Call) extract.Markers {
	var markers extract.Markers
	for _, argument := range call.Arguments {
		if !argument.Quoted {
			continue
		}
		cited := v.Title(argument.Line, argument.Text)
		markers.Add(cited)
		if cited.Empty() && ident.Word(argument.Text) == argument.Text && v.StartsLikeID(argument.Text) {
			markers.AddFault(Malformed(argument.Line, argument.Text))
		}
	}
	return markers
}

// unknownCall reports a decorator or a misspelt call that is given nothing but IDs.
func (v *Vocabulary) unknownCall(call Call, key string) extract.Markers {
	meant := v.meantName(key)
	for _, argument := range call.Arguments {
		targets := v.newTargetList(&spelling{})
		targets.readLine(argument.Line, ident.Clean(argument.Text))
		isTitle := meant == "displayname" && len(targets.Citations) > 0
		if !argument.Quoted || (!targets.holdsOnlyTargets() && !isTitle) || !ident.Resembles(targets.Citations[0].ID) {
			continue
		}
		id := targets.Citations[0].String()
		switch {
		case meant != "":
			return extract.Markers{Faults: []trace.Finding{misspelling(call.Line, id, call.Name, meant)}}
		case call.Decorates:
			return extract.Markers{Faults: []trace.Finding{finding.At(codes.UnreadableMarker, "", call.Line, id,
				finding.KeyNoSpelling.Say("%q is given %s, but is not the spelling of a link", call.Name, id),
				fmt.Sprintf("add %q to the spellings of the link that it stands for", call.Name))}}
		}
	}
	return extract.Markers{}
}
