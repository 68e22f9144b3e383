package site

import (
	"bytes"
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

// images remembers the images that pages show.
type images struct {
	mutex sync.Mutex
	// loaders goes by address. It holds nil for a file that is no image.
	loaders map[string]func() []byte
}

func (b *builder) imageURL(f report.File) string { return address.Image(b.within(f.Repo, f.Path)) }

// showImage reports whether a file is an image, which the site then has.
func (b *builder) showImage(image report.File, read func(path string) ([]byte, error)) bool {
	url := b.imageURL(image)
	b.images.mutex.Lock()
	defer b.images.mutex.Unlock()
	load, isKnown := b.images.loaders[url]
	if !isKnown && readImage(image.Path, read) != nil {
		load = func() []byte { return readImage(image.Path, read) }
	}
	b.images.loaders[url] = load
	return load != nil
}

// imageCopies has a step for each image that a page has shown so far.
func (b *builder) imageCopies() (steps []step) {
	b.images.mutex.Lock()
	defer b.images.mutex.Unlock()
	for url, load := range b.images.loaders {
		if load == nil {
			continue
		}
		steps = append(steps, stepFor(url, func() error {
			content := load()
			if content == nil {
				return fmt.Errorf("the original of %s can no longer be read", url)
			}
			return b.out.Put(url, content)
		}))
	}
	return steps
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
