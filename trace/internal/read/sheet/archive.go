package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"unicode/utf8"
)

const saveAgain = "open it in a spreadsheet program and save it as .xlsx"

// archive is the ZIP file of a workbook.
type archive struct {
	budget
	// parts is keyed by partKey.
	parts map[string]*zip.File
}

func openArchive(data []byte) (*archive, error) {
	if err := maxSize.Check(int64(len(data))); err != nil {
		return nil, err
	}
	// An old workbook and an encrypted one are both compound files, which name their streams in UTF-16.
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")) {
		if bytes.Contains(data, []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))) {
			return nil, errors.New("it is encrypted; save a copy without a password")
		}
		return nil, errors.New("it is in the old .xls format; " + saveAgain)
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("it is not an .xlsx workbook (%w); %s", err, saveAgain)
	}
	a := &archive{parts: map[string]*zip.File{}}
	for _, file := range files.File {
		if a.parts[partKey(file.Name)] != nil {
			return nil, damaged(file.Name, errors.New("it is there twice"))
		}
		a.parts[partKey(file.Name)] = file
	}
	return a, nil
}

func partKey(name string) string {
	return strings.ToLower(path.Join("/", strings.ReplaceAll(name, `\`, "/")))
}

func damaged(part string, cause error) error {
	return fmt.Errorf("its part %s cannot be read (%w); %s", strings.TrimPrefix(part, "/"), cause, saveAgain)
}

// open unpacks a part. Package zip gives no more bytes than the size that is checked here.
func (a *archive) open(name string) (*cursor, error) {
	file := a.parts[partKey(name)]
	if file == nil {
		return nil, damaged(name, errors.New("it is missing"))
	}
	if err := a.addUnpacked(file.UncompressedSize64); err != nil {
		return nil, err
	}
	content, err := file.Open()
	if err != nil {
		return nil, damaged(name, err)
	}
	defer content.Close()
	var text strings.Builder
	text.Grow(int(file.UncompressedSize64))
	if _, err := io.Copy(&text, content); err != nil {
		return nil, damaged(name, err)
	}
	if !utf8.ValidString(text.String()) || !strings.Contains(text.String(), "<") {
		return nil, damaged(name, errors.New("it is not XML in UTF-8"))
	}
	return &cursor{part: name, rest: strings.ReplaceAll(text.String(), "\r\n", "\n")}, nil
}

// decode reads a small part into a struct.
func decode[T relationships | workbookPart | stylesPart](a *archive, name string) (content T, err error) {
	part, err := a.open(name)
	if err != nil {
		return content, err
	}
	whole := part.rest
	if len(whole) > int(maxListSize) {
		return content, tooMuch(fmt.Sprintf("its part %s is larger than %s", name, maxListSize))
	}
	// A first pass holds it to the limit on depth.
	for part.isWithin(0) {
		part.step()
	}
	if part.err != nil {
		return content, part.err
	}
	if err := xml.Unmarshal([]byte(whole), &content); err != nil {
		return content, damaged(name, err)
	}
	return content, nil
}
