package site

import (
	"html/template"

	"github.com/tracemark/tracemark/site/internal/address"
)

// indexRow is a document or a traced file, with the states of its items.
type indexRow struct{ Link, Detail, Contents, States template.HTML }

func (r indexRow) weight() int { return len(r.Link) + len(r.Detail) + len(r.Contents) + len(r.States) }

func (b *builder) publishIndex(url, title, lead string, rows []indexRow) error {
	parts := divide(rows, indexRow.weight)
	return publishList(b, page{"index", url, url, title}, parts, &listPage[indexRow]{Heading: title, Lead: lead})
}

func (b *builder) codeIndex() error {
	files := each(byPath(b.filesNamed), b.divided)
	rows := each(files, func(f *tracedFile) indexRow {
		return indexRow{Link: anchor(f.url, escaped(f.name)), Contents: escaped(f.contents()), States: tally(f.items)}
	})
	return b.publishIndex(address.Code, "Code", "The components and tests, in "+count(len(files), "file")+".", rows)
}
