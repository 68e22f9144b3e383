// Package reqif reads the Requirements Interchange Format, versions 1.0 to 1.2, from XML or from a .reqifz archive.
package reqif

import "github.com/tracemark/tracemark/trace/internal/read/record"

// OwnTool is the Tool of a file that tracemark wrote.
const OwnTool = "tracemark"

// File is what a ReqIF file or archive holds.
type File struct {
	record.Document
	// Tool names the program that wrote the file, or the last member of an archive.
	Tool string
	// Members lists an archive's ReqIF files. Lines count on from one to the next.
	Members []Member
	// Images holds the images that an archive's texts show, by their address in the Markdown.
	// An address is a file name made of a digest of the content, such as "5f1c…9a.png".
	Images map[string][]byte
}

// Member is a ReqIF file in an archive.
type Member struct {
	Name string
	// FirstLine is the number that its line 1 has in the document.
	FirstLine int
}

// Parse reads one XML file, in the encoding that it declares.
func Parse(data []byte) (*File, error) {
	if err := maxFile.Check(int64(len(data))); err != nil {
		return nil, err
	}
	c := newContent()
	if err := c.read(data, attachments{}); err != nil {
		return nil, err
	}
	return c.file()
}
