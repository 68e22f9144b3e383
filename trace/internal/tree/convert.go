package tree

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// conversion is what git does to a working file as it stores it. See gitattributes(5).
type conversion struct {
	isInLFS bool
	// program names a filter other than that of Git LFS. It is never run, so what it would give is unknown.
	program string
	// encoding is that of the working file, or "" if it is stored as it is.
	encoding string
	// isText and isBinary are both false where the content decides.
	isText, isBinary bool
	// storesLF is set where git itself turns CRLF into LF in text.
	storesLF bool
	hasIdent bool
}

// conversionOf takes a path from the root.
func (r *Repo) conversionOf(file string) conversion {
	attributes := r.attributes().beside(r.prefix + file).all.of(r.prefix + file)
	c := conversion{encoding: attributes["working-tree-encoding"].value, hasIdent: attributes["ident"].isSet}
	filter := attributes["filter"].value
	c.isInLFS = filter == "lfs"
	command := r.settings.subvalue("filter", filter, "clean") + r.settings.subvalue("filter", filter, "process")
	if !c.isInLFS && command != "" {
		c.program = filter
	}
	text := attributes["text"]
	if !text.isSet && !text.isUnset && text.value != "auto" && text.value != "input" {
		text = attributes["crlf"]
	}
	hasEOL := attributes["eol"].value == "lf" || attributes["eol"].value == "crlf"
	c.isBinary = text.isUnset
	c.isText = text.isSet || text.value == "input" || (hasEOL && !c.isBinary && text.value != "auto")
	c.storesLF = c.isText || text.value == "auto" || r.settings.isOn("autocrlf", false)
	return c
}

// blobs returns what git would store a working file as, and then any other blob that counts as the same content.
// The two differ in line ends alone.
func (c conversion) blobs(raw []byte) []Hash {
	if c.isInLFS {
		blobs, _ := lfsBlobs(bytes.NewReader(raw), int64(len(raw))) // Memory can always be read.
		return blobs
	}
	content := c.rewritten(raw)
	blobs := []Hash{BlobOf(content)}
	if c.isBinary || !bytes.Contains(content, []byte("\r\n")) || (!c.isText && seemsBinary(content)) {
		return blobs
	}
	blobs = append(blobs, BlobOf(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
	if c.storesLF {
		slices.Reverse(blobs)
	}
	return blobs
}

// seemsBinary is git's guess: there is a NUL, a CR that ends no line, or more than one control character in 129.
func seemsBinary(content []byte) bool {
	if bytes.IndexByte(content, 0) >= 0 || bytes.Count(content, []byte("\r")) > bytes.Count(content, []byte("\r\n")) {
		return true
	}
	const endOfFile, del = "\x1a", 0x7f
	printable, control := 0, 0
	for _, c := range bytes.TrimSuffix(content, []byte(endOfFile)) {
		switch {
		case c == '\r' || c == '\n':
		case c == del || (c < ' ' && !strings.ContainsRune("\b\t\x1b\f", rune(c))):
			control++
		default:
			printable++
		}
	}
	return printable/128 < control
}

// blobsOnDisk is blobs for a file of any size. Past limit.GitData, one that is not in Git LFS is taken as it is.
func (c conversion) blobsOnDisk(path string) ([]Hash, error) {
	file, size, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if c.isInLFS {
		return lfsBlobs(file, size)
	}
	if limit.GitData.Check(size) != nil {
		blob, err := streamBlob(file, size)
		return []Hash{blob}, err
	}
	raw := make([]byte, size)
	_, err = io.ReadFull(file, raw)
	return c.blobs(raw), err
}

func streamBlob(content io.Reader, size int64) (Hash, error) {
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", size)
	_, err := io.CopyN(sum, content, size)
	return Hash(sum.Sum(nil)), err
}

// lfsBlobs returns the pointer that Git LFS would store, and the content itself,
// since a file that it has not fetched is its pointer.
func lfsBlobs(content io.Reader, size int64) ([]Hash, error) {
	sum := sha256.New()
	itself, err := streamBlob(io.TeeReader(content, sum), size)
	pointer := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sum.Sum(nil), size)
	return []Hash{BlobOf(pointer), itself}, err
}

var expandedIdent = lazy.Regexp(`\$Id:[^$\n]*\$`)

// rewritten undoes what a checkout did to the text itself: its encoding, and the hash in each "$Id$".
func (c conversion) rewritten(raw []byte) []byte {
	if c.encoding != "" {
		raw = decodeAs(c.encoding, raw)
	}
	if c.hasIdent {
		raw = expandedIdent().ReplaceAllLiteral(raw, []byte("$Id$"))
	}
	return raw
}

// decodeAs returns raw itself, as git does, unless all of it is in the encoding. So no two files give the same text.
func decodeAs(name string, raw []byte) []byte {
	_, text := firstThatFits(formsOf(name), raw)
	return text
}

// formsOf returns the encodings that one of git's names stands for:
// two if the file gives its byte order, and none if it is unknown.
func formsOf(name string) []encoding.Encoding {
	big16 := unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)
	little16 := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	switch strings.ReplaceAll(strings.ToUpper(name), "-", "") {
	case "", "UTF8":
		return nil
	case "UTF16", "UTF16LEBOM", "UTF16BEBOM":
		return []encoding.Encoding{little16, big16}
	case "UTF16LE":
		return []encoding.Encoding{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	case "UTF16BE":
		return []encoding.Encoding{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	case "UTF32":
		return []encoding.Encoding{
			utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM), utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM),
		}
	case "UTF32LE":
		return []encoding.Encoding{utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)}
	case "UTF32BE":
		return []encoding.Encoding{utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)}
	case "CP932":
		name = "shift_jis"
	}
	// The web's names come second, since they take ISO-8859-1 for another encoding.
	form, _ := ianaindex.IANA.Encoding(name)
	if form == nil {
		form, _ = htmlindex.Get(name)
	}
	if form == nil {
		return nil
	}
	return []encoding.Encoding{form}
}

// openRewritten opens a working file with its text as git would store it, so that it reads as it does in a commit.
// A packed file states its own encoding, and is left as it is.
func (r *Repo) openRewritten(file File) (io.ReadCloser, int64, error) {
	content, size, err := r.disk.open(r.osPath(file.Path))
	if err != nil || !r.attributes().beside(r.prefix+file.Path).mayRewrite {
		return content, size, err
	}
	c := r.conversionOfCurrent(file.Path)
	if (c.encoding == "" && !c.hasIdent) || c.isInLFS || IsPacked(file.Path) || limit.File.Check(size) != nil {
		return content, size, nil
	}
	defer content.Close()
	raw := make([]byte, size)
	_, err = io.ReadFull(content, raw)
	raw = c.rewritten(raw)
	return io.NopCloser(bytes.NewReader(raw)), int64(len(raw)), err
}

// conversionOfCurrent is conversionOf, but for unsaved text where there is some. An editor has decoded that already.
func (r *Repo) conversionOfCurrent(file string) conversion {
	c := r.conversionOf(file)
	_, isUnsaved := r.disk.Unsaved[r.osPath(file)]
	if isUnsaved {
		c.encoding = ""
	}
	return c
}

// MayBeRewritten reports whether attributes may change the text of some working file as it is read.
func (t *Tree) MayBeRewritten() bool {
	if t.repo == nil {
		return false
	}
	last := "/"
	for _, file := range t.Files {
		folder, _ := path.Split(file.Path)
		if folder != last && t.repo.attributes().beside(t.repo.prefix+file.Path).mayRewrite {
			return true
		}
		last = folder
	}
	return false
}
