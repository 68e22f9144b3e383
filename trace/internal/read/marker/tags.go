package marker

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// tag matches OpenFastTrace's [impl->dsn~name~1], in which the covering side
// may have a name and a revision, and ">>" may ask for further coverage.
var tag = lazy.Regexp(`\[\s*(\p{L}+)(~[^\s\]>]*?)?\s*-+>\s*([^\]>]*)(?:>>([^\]]*))?`)

var brokenTag = lazy.Regexp(`\p{L}+~[\p{L}\d_.-]+~\d+`)

func (v *Vocabulary) readTags(line Line) extract.Markers {
	var markers extract.Markers
	if !strings.Contains(line.Text, "~") && !strings.Contains(line.Text, "->") {
		return markers
	}
	matches := tag().FindAllStringSubmatchIndex(line.Text, -1)
	for _, at := range matches {
		if !isExample(line.Text[:at[0]]) {
			markers.Add(v.readTag(line.Number, tag().FindStringSubmatch(line.Text[at[0]:])))
		}
	}
	id := cmp.Or(v.ids.First(line.Text), brokenTag().FindString(line.Text))
	if len(matches) == 0 && strings.HasPrefix(line.Text, "[") && strings.Contains(id, "~") {
		markers.AddFault(finding.At(codes.UnreadableMarker, "", line.Number, id,
			finding.KeyTagUnread.Say("this tag for %s cannot be read", id), fmt.Sprintf("write it as [impl->%s]", id)))
	}
	return markers
}

// readTag reads what the pattern of a tag has captured.
func (v *Vocabulary) readTag(number int, match []string) extract.Markers {
	artifact, name, cited, needs := match[1], match[2], strings.TrimSpace(match[3]), match[4]
	if !strings.Contains(cited, "~") && !v.StartsLikeID(cited) {
		return extract.Markers{}
	}
	targets := v.newTargetList(&spelling{key: words.Key(config.LinkCovers), written: "[" + artifact + "->]"})
	targets.readLine(number, cited)
	for i := range targets.Citations {
		targets.Citations[i].Artifact = artifact
	}
	markers := targets.result(number, false)
	switch {
	case v.ids.Matches(artifact + name):
		markers.Named = []extract.NamedTag{
			{ID: artifact + name, Line: number, Covers: markers.Citations, Needs: ArtifactTypes(needs)},
		}
	case needs != "":
		markers.AddFault(finding.At(codes.UnreadableMarker, "", number, cited,
			finding.KeyTagForwards.Say(`the coverage that this tag asks for after ">>" is not checked`),
			"give the tag a name and a revision that fit a type, or declare the covering item in a document"))
	}
	return markers
}

// ArtifactTypes splits a list such as "impl, utest".
func ArtifactTypes(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return !ident.IsWordRune(r) })
}
