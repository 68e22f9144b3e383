package site

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"path"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace/report"
)

// images remembers which images were asked for, so that each is copied once.
type images struct {
	mutex  sync.Mutex
	copied map[string]bool
	// err is the first failure to write one.
	err error
}

func (b *builder) imageURL(f report.File) string { return address.Image(b.within(f.Repo, f.Path)) }

// copyImage reports whether a file is an image that the site now has.
func (b *builder) copyImage(image report.File, read func(path string) ([]byte, error)) bool {
	file := image.Path
	b.images.mutex.Lock()
	defer b.images.mutex.Unlock()
	if copied, asked := b.images.copied[file]; asked {
		return copied
	}
	content := readImage(file, read)
	if content != nil {
		b.images.err = cmp.Or(b.images.err, b.out.Put(b.imageURL(image), content))
	}
	if b.images.copied == nil {
		b.images.copied = map[string]bool{}
	}
	b.images.copied[file] = content != nil
	return content != nil
}

// readImage returns nil for what cannot be read or is no image. The page then says that it is not included.
func readImage(file string, read func(path string) ([]byte, error)) []byte {
	extension := strings.ToLower(path.Ext(file))
	switch extension {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg":
	default:
		return nil
	}
	content, err := read(file)
	if err != nil || len(content) == 0 || bytes.HasPrefix(content, []byte("version https://git-lfs")) {
		return nil
	}
	if extension == ".svg" {
		return sealed(content)
	}
	return content
}

// sealed wraps an SVG in another, of the same size, that shows it as an image. Its
// scripts and its references to other hosts then stay dead even if it is opened by itself.
func sealed(svg []byte) []byte {
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return nil
		}
		if root, isElement := token.(xml.StartElement); isElement {
			return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg"%s><image width="100%%" height="100%%" href="data:image/svg+xml;base64,%s"/></svg>`,
				sizeOf(root), base64.StdEncoding.EncodeToString(svg))
		}
	}
}

func sizeOf(root xml.StartElement) string {
	var size string
	for _, attribute := range root.Attr {
		switch name := attribute.Name.Local; name {
		case "width", "height":
			size += " " + name + `="` + html.EscapeString(attribute.Value) + `"`
		case "viewBox":
			if box := strings.Fields(strings.ReplaceAll(attribute.Value, ",", " ")); len(box) == 4 {
				size += ` viewBox="0 0 ` + html.EscapeString(box[2]+" "+box[3]) + `"`
			}
		}
	}
	return size
}
