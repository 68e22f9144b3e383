package read

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// Documents reads documents of every format under one configuration. It is safe for concurrent use.
type Documents struct {
	config     *config.Config
	vocabulary *marker.Vocabulary
	// ownIDs holds the patterns of the types.
	ownIDs   ident.Set
	markdown *markdown.Extractor
}

// NewDocuments returns a reader for the types of c.
func NewDocuments(c *config.Config, vocabulary *marker.Vocabulary) *Documents {
	return &Documents{
		config:     c,
		vocabulary: vocabulary,
		ownIDs:     c.IDs(),
		markdown:   markdown.NewExtractor(c, vocabulary),
	}
}

var unconfigured = sync.OnceValue(func() *markdown.Extractor {
	none := &config.Config{}
	return markdown.NewExtractor(none, marker.NewVocabulary(none))
})

// Markdown is for the work that no configuration may bear on, such as digests. Every item's text is Markdown.
func Markdown() *markdown.Extractor { return unconfigured() }

// page returns nil for a text that is read as it is.
func (d *Documents) page(path, text string) (page *convert.Page, err error) {
	if config.IsMarkdown(path) || (convert.Of(path).Exists() && !hasOwnPattern(d.config, path)) {
		return convert.ToPage(path, text)
	}
	return page, nil
}

// Extract finds the items of a file that is known to be a document, and the markers in them.
// It fails if the file is not of the format that its name says, or is past a limit.
func (d *Documents) Extract(path, text string) (*extract.File, error) {
	page, err := d.page(path, text)
	switch {
	case err != nil:
		return nil, err
	case page != nil:
		return d.extractPage(path, page, false)
	case !config.IsMarkdown(path) && hasOwnPattern(d.config, path):
		return d.markdown.Declared(path, text), nil
	}
	return d.markdown.Extract(path, text)
}

// extractPage also lists the page's words, if each ID in it is to be accounted for.
func (d *Documents) extractPage(path string, page *convert.Page, isAccounted bool) (*extract.File, error) {
	file, err := d.markdown.ExtractPage(path, page)
	if past, isPast := errors.AsType[*limit.Error](err); isPast {
		return nil, &limit.Error{
			Line:   page.SourceOf(past.Line).Line,
			Cause:  "as Markdown, " + past.Cause,
			Remedy: past.Remedy,
		}
	}
	if err != nil {
		return nil, err
	}
	file.IsOwnExport = page.IsOwnExport
	// Where a type has no files, most documents are about something else, and their faults are not ours.
	isOurs := d.config.Names(path) || slices.ContainsFunc(file.Declarations, func(found extract.Declaration) bool {
		return (found.IsMarked || page.IsSheet) && d.config.MayDeclareIn(path)
	})
	if isAccounted && !page.IsOwnExport {
		d.noteWords(file, page.Text)
	}
	if isOurs {
		reportUntraced(file)
	}
	file.Relocate(func(line int) (string, int) {
		source := page.SourceOf(line)
		return source.Sheet, source.Line
	})
	for _, fault := range page.Faults {
		if isOurs {
			found := extract.NotUnderstood(path, fault.Line, words.Valid(fault.Cause), fault.Fix)
			found.Sheet = fault.Sheet
			file.Findings = append(file.Findings, found)
		}
	}
	return file, nil
}

// reportUntraced names the items that fit no type, once for each kind.
func reportUntraced(file *extract.File) {
	var firsts []extract.Untraced
	ids := map[string][]string{}
	for _, item := range file.Untraced {
		if ids[item.Kind] == nil {
			firsts = append(firsts, item)
		}
		ids[item.Kind] = append(ids[item.Kind], words.Valid(item.ID))
	}
	for _, first := range firsts {
		named := ids[first.Kind]
		file.Findings = append(file.Findings, finding.At(
			codes.FamilyUntyped,
			file.Path,
			first.Line,
			named[0],
			finding.Say(
				"the %s %s has no ID that fits a type, so it is not traced",
				cmp.Or(first.Kind, "item"),
				words.Some(named),
			),
			"correct the ID, add a type for such IDs, or waive this if they are not to be traced",
		))
	}
	file.Untraced = nil
}

// Pieces cuts a document cheaply, so that history parses only what a commit changed. Only Markdown has several.
func (d *Documents) Pieces(path, text string) []extract.Piece {
	if config.IsMarkdown(path) {
		if page, err := d.page(path, text); page == nil && err == nil {
			return d.markdown.Pieces(text)
		}
	}
	return []extract.Piece{{Body: text}}
}

// Remainder returns what is left of a document, as Markdown, without the lines that belong to items.
func (d *Documents) Remainder(path, text string, isTaken func(trace.Place) bool) extract.Remainder {
	page, _ := d.page(path, text) // What cannot be converted counts as it is written.
	if page == nil {
		return Markdown().Remainder(path, text, func(line int) bool { return isTaken(trace.Place{Path: path, Line: line}) })
	}
	isAtItem := func(line int) bool {
		source := page.SourceOf(line)
		return isTaken(trace.Place{Path: path, Sheet: source.Sheet, Line: source.Line})
	}
	// A file of XML may have all its items and its prose on one line.
	var marked []extract.Lines
	for _, item := range page.Items {
		if isAtItem(item.Line) {
			marked = append(marked, extract.Lines{First: item.FirstLine, Last: item.LastLine})
		}
	}
	return Markdown().Remainder(path, page.Text, func(line int) bool {
		return extract.Within(marked, line) || (!page.OnlyMarked && isAtItem(line))
	})
}

// Shown returns a document as a page to show. It is nil for a text that is shown as it is.
func (d *Documents) Shown(path, text string) *convert.Page {
	page, _ := d.page(path, text) // The scan reports what cannot be converted.
	return page
}
