package markdown

import (
	"bytes"
	"net/url"
	"path"
	"sort"
	"strings"

	"golang.org/x/net/html"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

var (
	elsewhere = lazy.Regexp(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)
	imageTag  = lazy.Regexp(`(?i)<(img|source)\s`)
)

// noteFigure notes an image, unless its address leads out of the root.
func (d *document) noteFigure(written, address string, number int) {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	if address == "" || elsewhere().MatchString(address) {
		return
	}
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	file := path.Join(path.Dir(d.file.Path), address)
	if strings.HasPrefix(address, "/") {
		file = path.Clean(address)[1:]
	}
	if !strings.HasPrefix(file, "../") {
		d.figures = append(d.figures, trace.Figure{Path: file, Written: written, Line: number})
		d.file.Figures = append(d.file.Figures, file)
	}
}

// noteHTMLFigures notes the images in some HTML, with those that a picture offers in their place.
func (d *document) noteHTMLFigures(text string, number int) {
	if !imageTag().MatchString(text) {
		return
	}
	tokens := html.NewTokenizer(strings.NewReader(text))
	for next := number; tokens.Next() != html.ErrorToken; {
		number = next
		next += bytes.Count(tokens.Raw(), []byte("\n"))
		tag := tokens.Token()
		if tag.Data != "img" && tag.Data != "source" {
			continue
		}
		for _, attribute := range tag.Attr {
			for _, address := range addressesIn(attribute) {
				d.noteFigure(address, address, number)
			}
		}
	}
}

func addressesIn(attribute html.Attribute) []string {
	var addresses []string
	switch attribute.Key {
	case "src":
		addresses = append(addresses, strings.TrimSpace(attribute.Val))
	case "srcset":
		for choice := range strings.SplitSeq(attribute.Val, ",") {
			address, _, _ := strings.Cut(strings.TrimSpace(choice), " ")
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// figuresIn returns the figures on the lines from first to last.
func (d *document) figuresIn(first, last int) []trace.Figure {
	from := sort.Search(len(d.figures), func(i int) bool { return d.figures[i].Line >= first })
	to := sort.Search(len(d.figures), func(i int) bool { return d.figures[i].Line > last })
	if from >= to {
		return nil
	}
	return d.figures[from:to:to]
}

// reportUnlocated gives a fault to each item that shows a file which could change unnoticed.
func (d *document) reportUnlocated() {
	for i := range d.file.Declarations {
		found := &d.file.Declarations[i]
		from := sort.Search(len(d.unlocated), func(n int) bool { return d.unlocated[n].Line >= found.Item.FirstLine })
		for _, figure := range d.unlocated[from:] {
			if figure.Line > found.Item.LastLine {
				break
			}
			cause := "only a build can tell which file " + figure.Written + " is, so a change to it would go unnoticed"
			fix := "name one file of the repository, by its path from this document"
			found.AddFault(extract.NotUnderstood("", figure.Line, cause, fix))
		}
	}
}
