package marker

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// tag matches OpenFastTrace's [impl->dsn~name~1], in which the covering side
// may have a name and a revision, and ">>" may ask for further coverage.
var tag = lazy.Regexp(`\[\s*(\p{L}+)(?:~[^\s\]>]*?)?\s*-+>\s*([^\]>]*)(>>)?`)

var brokenTag = lazy.Regexp(`\p{L}+~[\p{L}\d_.-]+~\d+`)

func (v *Vocabulary) readTags(line Line) extract.Markers {
	var markers extract.Markers
	if !strings.Contains(line.Text, "~") && !strings.Contains(line.Text, "->") {
		return markers
	}
	matches := tag().FindAllStringSubmatch(line.Text, -1)
	for _, match := range matches {
		artifact, cited, forwards := match[1], strings.TrimSpace(match[2]), match[3]
		if !strings.Contains(cited, "~") && !v.StartsLikeID(cited) {
			continue
		}
		targets := v.newTargetList(&spelling{key: words.Key(config.LinkCovers), written: "[" + artifact + "->]"})
		targets.readLine(line.Number, cited)
		for i := range targets.Citations {
			targets.Citations[i].Artifact = artifact
		}
		markers.Add(targets.result(line.Number, false))
		if forwards != "" {
			markers.AddFault(finding.At(codes.UnreadableMarker, "", line.Number, cited,
				finding.KeyTagForwards.Say(`the coverage that this tag asks for after ">>" is not checked`),
				"declare the covering item in a document, with its Needs"))
		}
	}
	id := cmp.Or(v.ids.First(line.Text), brokenTag().FindString(line.Text))
	if len(matches) == 0 && strings.HasPrefix(line.Text, "[") && strings.Contains(id, "~") {
		markers.AddFault(finding.At(codes.UnreadableMarker, "", line.Number, id,
			finding.KeyTagUnread.Say("this tag for %s cannot be read", id), fmt.Sprintf("write it as [impl->%s]", id)))
	}
	return markers
}
