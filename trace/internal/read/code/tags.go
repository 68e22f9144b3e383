package code

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// takeTags keeps what a comment says of the file, whichever test its links belong to.
func (f *file) takeTags(markers *extract.Markers) {
	f.named = append(f.named, markers.Named...)
	if (f.inTests || f.inComponents) && !f.code.LinkMentions {
		f.result.Tags = append(f.result.Tags, markers.Tags...)
	}
	markers.Named, markers.Tags = nil, nil
}

// readTagsInData reads OpenFastTrace's tags anywhere in JSON, which has no comments.
func (f *file) readTagsInData() {
	if !strings.HasSuffix(f.result.Path, ".json") || lang.IsSource(f.result.Path) || (!f.inTests && !f.inComponents) {
		return
	}
	for i, text := range strings.Split(f.Text, "\n") {
		if strings.Contains(text, "->") {
			markers := f.vocabulary.Tags([]marker.Line{{Number: i + 1, Text: text}})
			f.takeTags(&markers)
			f.own.Add(markers)
		}
	}
}

// declareNamedTags makes an item of each tag such as [dsn~key~2->req~a~1].
func (f *file) declareNamedTags() {
	for _, tag := range f.named {
		at := slices.IndexFunc(f.types, func(t config.Type) bool { return t.ID != nil && t.ID.Matches(tag.ID) })
		if at < 0 {
			continue
		}
		d := extract.Declaration{Form: extract.Section, IsTag: true, Parent: -1, Needs: tag.Needs}
		d.Citations = tag.Covers
		d.Item = trace.Item{
			ID: tag.ID, Key: ident.Stable(tag.ID), Type: f.types[at].Name, Path: f.result.Path,
			Line: tag.Line, FirstLine: tag.Line, LastLine: tag.Line,
		}
		f.result.Declarations = append(f.result.Declarations, d)
	}
}
