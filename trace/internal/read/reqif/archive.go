package reqif

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// ParseArchive reads the ReqIF files of a .reqifz as one document, in the order of their names.
func ParseArchive(data []byte) (*File, error) {
	files, err := unpack(data)
	if err != nil {
		return nil, err
	}
	c := newContent()
	images := map[string][]byte{}
	var members []Member
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.EqualFold(path.Ext(name), ".reqifz") {
			c.fault(1, fmt.Sprintf("the archive %s inside this one was not read", name), "unpack the outer archive")
		}
		if !isReqIF(name, files[name].data) {
			continue
		}
		members = append(members, Member{Name: name, FirstLine: c.lines + 1})
		if err := c.read(files[name].data, attachments{files, path.Dir(name), images}); err != nil {
			return nil, inMember(name, err)
		}
	}
	if len(members) == 0 {
		return nil, errors.New("the archive holds no .reqif file; export it again")
	}
	file, err := c.file()
	if err != nil {
		return nil, err
	}
	file.Members, file.Images = members, images
	return file, nil
}

func isReqIF(name string, data []byte) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".reqif" || (extension == ".xml" && bytes.Contains(data, []byte("REQ-IF-CONTENT")))
}

func inMember(name string, err error) error {
	if past, isPast := errors.AsType[*limit.Error](err); isPast {
		return &limit.Error{Cause: fmt.Sprintf("in %s, %s", name, past.Where()), Remedy: past.Remedy}
	}
	return fmt.Errorf("in %s, %w", name, err)
}

// unpacked is a file from an archive.
type unpacked struct {
	data   []byte
	digest string
}

// unpack returns an archive's files by their paths, which name nothing on a disk.
func unpack(data []byte) (map[string]unpacked, error) {
	if err := maxFile.Check(int64(len(data))); err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("it is no whole zip archive (%w); export it again", err)
	}
	if err := checkArchive(archive.File, len(data)); err != nil {
		return nil, err
	}
	files := map[string]unpacked{}
	for _, member := range archive.File {
		name := cleanPath(member.Name)
		// macOS adds a file that starts with "._" for the properties of each real one.
		if member.FileInfo().IsDir() || strings.HasPrefix(path.Base(name), "._") {
			continue
		}
		file, err := unpackMember(member)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be unpacked (%w); export it again, with no password", name, err)
		}
		if earlier, isTaken := files[name]; isTaken && earlier.digest != file.digest {
			return nil, fmt.Errorf("the archive holds two files named %s; export it again", name)
		}
		files[name] = file
	}
	return files, nil
}

func unpackMember(member *zip.File) (unpacked, error) {
	packed, err := member.Open()
	if err != nil {
		return unpacked{}, err
	}
	defer packed.Close()
	data, err := io.ReadAll(packed)
	sum := sha256.Sum256(data)
	return unpacked{data, hex.EncodeToString(sum[:16])}, err
}

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// attachments is the files that the texts of one member may show. Outside an archive it is empty.
type attachments struct {
	files map[string]unpacked
	// folder is that of the member.
	folder string
	// images gathers what is shown, by address.
	images map[string][]byte
}

func (a attachments) find(written string) (unpacked, bool) {
	decoded, _ := url.PathUnescape(written)
	for _, name := range []string{a.folder + "/" + decoded, a.folder + "/" + written, decoded, written} {
		if file, found := a.files[cleanPath(name)]; found {
			return file, true
		}
	}
	return unpacked{}, false
}

// embedded is a file that a text shows or holds.
type embedded struct {
	address           string
	isImage, isPacked bool
}

// embed names a file of the archive by its content alone, since tools make up new file names for each export.
func (a attachments) embed(element *node) embedded {
	written := cmp.Or(element.attribute("data"), element.attribute("src"))
	mediaType := strings.ToLower(element.attribute("type"))
	extension := cmp.Or(imageExtension(path.Base(mediaType)), imageExtension(path.Ext(written)))
	file, found := a.find(written)
	switch {
	case !found:
		return embedded{address: written, isImage: extension != "" || element.name == "img"}
	case extension == "":
		return embedded{address: file.digest, isPacked: true}
	}
	a.images[file.digest+extension] = file.data
	return embedded{address: file.digest + extension, isImage: true, isPacked: true}
}

// imageExtension takes an extension or the second half of a media type. It gives "" for what a browser cannot show.
func imageExtension(format string) string {
	switch format = strings.ToLower(strings.TrimPrefix(format, ".")); format {
	case "png", "gif", "bmp", "webp", "jpg", "svg":
		return "." + format
	case "jpeg":
		return ".jpg"
	case "svg+xml":
		return ".svg"
	}
	return ""
}
