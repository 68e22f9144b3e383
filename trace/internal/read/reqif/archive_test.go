package reqif

import (
	"archive/zip"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

func unzipped(t *testing.T, members ...string) *File {
	t.Helper()
	file, err := ParseArchive(zipped(t, members...))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestRelationsAcrossMembers(t *testing.T) {
	shared := need("_s", id("S-1"))
	file := unzipped(t,
		"b.REQIF", document(need("_1", id("B-1")), shared, refines("_1", "_a")),
		"__MACOSX/._a.reqif", "\x00", "inner.reqifz", "",
		"a.reqif", document(usualTypes(), need("_a", id("A-1")), need("_1", id("A-2")), shared))
	expect(t, file, `A-1 Need "" ""`, `A-2 Need "" ""`, `B-1 Need "" "" refines>A-1`, `S-1 Need "" ""`,
		"fault: the archive inner.reqifz inside this one was not read")
	if !slices.Equal(file.Members, []Member{{"a.reqif", 1}, {"b.REQIF", 8}}) || file.Parts[2].Line != 10 {
		t.Errorf("got %v, and B-1 at line %d", file.Members, file.Parts[2].Line)
	}
}

func TestImagesGoByContent(t *testing.T) {
	textWith := func(name, written, content string) string {
		image := xhtml("ReqIF.Text", `<object data="`+written+`" type="image/png"/>`)
		file := unzipped(t, "in/a.reqif", document(usualTypes(), need("_a", image)), name, content)
		text := file.Parts[0].Item.Text
		if address := strings.Trim(text, "![]()"); string(file.Images[address]) != content || len(file.Images) != 1 {
			t.Errorf("%s is not in %v", text, file.Images)
		}
		return text
	}
	first := textWith("in/a b.png", "a%20b.png", "dots")
	if renamed := textWith("../_9f", "../../_9f", "dots"); renamed != first {
		t.Errorf("a new name gave %s for %s", renamed, first)
	}
	if textWith("in/a b.png", "a%20b.png", "lines") == first {
		t.Error("a new image gave the same text")
	}
}

func TestArchiveRefusals(t *testing.T) {
	for want, data := range map[string][]byte{
		"no whole zip archive":           []byte("<REQ-IF/>"),
		"holds no .reqif":                zipped(t, "a.txt", ""),
		"two files named a.reqif":        zipped(t, "a.reqif", "a", "./a.reqif", "b"),
		"in a.reqif, the XML is cut off": zipped(t, "a.reqif", "<REQ-IF>"),
		"in a.reqif, it is nested":       zipped(t, "a.reqif", "<REQ-IF>"+strings.Repeat("<a>", maxDepth)),
		"more than 200 times its size":   zipped(t, "a.reqif", strings.Repeat(" ", int(smallArchive)+1)),
	} {
		if _, err := ParseArchive(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	half := &zip.File{FileHeader: zip.FileHeader{UncompressedSize64: uint64(maxFile)/2 + 1}}
	for _, members := range [][]*zip.File{{half, half}, make([]*zip.File, maxMembers+1)} {
		if _, isPast := errors.AsType[*limit.Error](checkArchive(members, int(maxFile))); !isPast {
			t.Errorf("%d members were let through", len(members))
		}
	}
}
