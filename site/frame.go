package site

import (
	"bytes"
	"cmp"
	"html/template"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/templates"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// page is the content of one kind of page. Each kind is a struct, with a template of its own.
type page interface{ template() string }

type pageTemplates struct{ *template.Template }

// silentLine is a line of a template that writes nothing itself.
var silentLine = regexp.MustCompile(`^({{(if|else|end|range|with|define|template|/\*)[^}]*}})*$`)

// parseTemplates drops indentation and silent lines' ends, which would be repeated in every page.
func parseTemplates() (pageTemplates, error) {
	names, err := fs.Glob(templates.Files(), "pages/*.html")
	if err != nil {
		return pageTemplates{}, err
	}
	var all strings.Builder
	for _, name := range names {
		text, err := fs.ReadFile(templates.Files(), name)
		if err != nil {
			return pageTemplates{}, err
		}
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if !silentLine.MatchString(line) {
				line += "\n"
			}
			all.WriteString(line)
		}
	}
	parsed, err := template.New("").Funcs(template.FuncMap{
		"count": count, "number": number, "clip": clip, "escaped": escaped, "capitalised": words.Capitalised,
	}).Parse(all.String())
	return pageTemplates{parsed}, err
}

func (t pageTemplates) write(w io.Writer, p page) error { return t.ExecuteTemplate(w, p.template(), p) }

// frame is what surrounds the content of a page. It is made once for all the pages that share it.
type frame struct{ head, foot []byte }

type frameKey struct {
	// root leads from the page to the top of the site, and section is the menu's current entry.
	root, section string
}

// frameHead is all between a page's title and its content.
type frameHead struct {
	Root, Name string
	Menu       []tab
}

// frameFoot closes a page with where it came from, and leads to the limits of the run.
type frameFoot struct {
	Root       string
	Limits     int
	Provenance *report.Provenance
}

func (frameHead) template() string { return "head" }
func (frameFoot) template() string { return "foot" }

// tab is one of a row of links.
type tab struct {
	Text, URL string
	Current   bool
}

func menu() []tab {
	return []tab{
		{Text: "Documents", URL: address.Documents}, {Text: "Code", URL: address.Code},
		{Text: "Matrices", URL: address.Matrices}, {Text: "Findings", URL: address.Findings},
		{Text: "Changes", URL: address.Changes}, {Text: "Requests", URL: address.Requests},
		{Text: "Impact", URL: address.Builder}, {Text: "Provenance", URL: address.Provenance},
	}
}

func (b *builder) name() string { return clip(cmp.Or(b.Matrix.Name, "Traceability")) }

func (b *builder) makeFrames() error {
	b.frames = map[frameKey]frame{}
	for _, root := range []string{"", "../"} {
		for _, section := range append(menu(), tab{}) {
			head := frameHead{root, b.name(), each(menu(), func(entry tab) tab {
				return tab{entry.Text, root + entry.URL, entry == section}
			})}
			var top, bottom bytes.Buffer
			foot := frameFoot{root, len(b.Matrix.Notices), b.Matrix.Provenance}
			if err := cmp.Or(b.templates.write(&top, head), b.templates.write(&bottom, foot)); err != nil {
				return err
			}
			b.frames[frameKey{root, section.URL}] = frame{top.Bytes(), bottom.Bytes()}
		}
	}
	return nil
}

// publish writes a page at an address. section is the address of its entry in the menu, or "".
func (b *builder) publish(url, section, title string, content page) error {
	out := b.buffers.Get().(*bytes.Buffer)
	defer b.buffers.Put(out)
	out.Reset()
	f := b.frames[frameKey{b.viewFrom(url).root(), section}]
	out.WriteString("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n")
	out.WriteString("<title>" + string(escaped(title)) + "</title>\n")
	out.Write(f.head)
	if err := b.templates.write(out, content); err != nil {
		return err
	}
	out.Write(f.foot)
	return b.out.Put(url, out.Bytes())
}

// assets copies the scripts, and joins the style sheets into one.
func (b *builder) assets() error {
	scripts, err := fs.Glob(templates.Files(), "scripts/*.js")
	if err != nil {
		return err
	}
	for _, name := range scripts {
		script, err := fs.ReadFile(templates.Files(), name)
		if err == nil {
			err = b.out.Put("assets/"+path.Base(name), script)
		}
		if err != nil {
			return err
		}
	}
	style, err := styleSheet()
	if err != nil {
		return err
	}
	return b.out.Put("assets/site.css", style)
}

func styleSheet() ([]byte, error) {
	var joined []byte
	for _, name := range []string{"base", "parts", "tools", "print"} {
		style, err := fs.ReadFile(templates.Files(), "styles/"+name+".css")
		if err != nil {
			return nil, err
		}
		joined = append(joined, style...)
	}
	return joined, nil
}
