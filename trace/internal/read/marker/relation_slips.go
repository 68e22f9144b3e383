package marker

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// This file reports what was meant as one of StrictDoc's markers, and is none.

var (
	relationArgument = lazy.Regexp(`\b(scope|role)\s*=`)
	// nearRelation matches a word of about the length of "relation". It captures its sign, the word and its bracket.
	nearRelation = lazy.Regexp(`(@?)\b([A-Za-z]{6,10})\b[ :]*([({\[]?) *`)
)

// readMalformed deals with text that opens as a marker and breaks the grammar.
// Prisma and other libraries have a @relation too, so it must hold an ID or one of StrictDoc's arguments.
func (r *relationReader) readMalformed(start, end int) {
	text := r.text[start:end]
	hasArgument := relationArgument().MatchString(text)
	if !hasArgument && strings.HasPrefix(text, "@"+relationName) && r.IsLink(relationName) {
		// As a configured spelling it may have any list of targets.
		return
	}
	before := r.before(start)
	inside := strings.TrimSpace(text[strings.IndexAny(text, "({[")+1:])
	holdsID := r.ids.First(text) != "" || r.LeadsWithID(inside)
	isMeant := holdsID || (!r.endsInProse(before) && (hasArgument || ident.Resembles(ident.Word(inside))))
	if !isMeant {
		return
	}
	if !isShown(before) {
		r.reportMalformed(start, r.ids.First(text))
	}
	// Where it was meant to end is not known, so the lines below are left to other notations.
	r.erase(start, min(end, r.lineEnd(start)))
}

// readSlips finds the markers with a slip in their name or their opening bracket.
func (r *relationReader) readSlips() {
	for i, line := range r.lines {
		start := r.starts[i]
		text := string(r.remaining[start:][:len(line.Text)])
		for _, at := range nearRelation().FindAllStringSubmatchIndex(text, -1) {
			name, after := strings.ToLower(text[at[4]:at[5]]), text[at[1]:]
			hasSign, hasBracket := at[3] > at[2], at[7] > at[6]
			isNamed := name == relationName || (hasBracket && words.IsTypo(name, relationName))
			isMeant := isNamed && (hasSign || relationArgument().MatchString(after)) && r.LeadsWithID(after)
			if isMeant && !r.IsLink(name) && !isShown(text[:at[0]]) {
				r.reportMalformed(start, r.ids.First(after))
				r.erase(start+at[0], start+len(text))
				break
			}
		}
	}
}

func (r *relationReader) reportMalformed(offset int, id string) {
	relation := Relation{Line: r.lines[r.lineAt(offset)].Number}
	relation.AddFault(finding.At(codes.UnreadableMarker, "", relation.Line, id,
		finding.KeyRelation.Say("this StrictDoc marker cannot be read, so it links nothing"),
		fmt.Sprintf("write it as @relation(%s, scope=function): the IDs with commas between them, then a scope "+
			"(file, class, function, line, range_start or range_end), then any role=", cmp.Or(id, "ID"))))
	r.found = append(r.found, relation)
}
