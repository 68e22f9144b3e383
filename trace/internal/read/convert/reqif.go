package convert

import (
	"sort"

	"github.com/tracemark/tracemark/trace/internal/read/reqif"
)

func fromReqIF(_, content string) (*Page, error) {
	file, err := reqif.Parse([]byte(content))
	if err != nil {
		return nil, err
	}
	return reqIFPage(file), nil
}

// fromReqIFArchive gives each place the name of its file in the archive, as a workbook's has its sheet.
func fromReqIFArchive(_, content string) (*Page, error) {
	file, err := reqif.ParseArchive([]byte(content))
	if err != nil {
		return nil, err
	}
	locate := func(at *Source) {
		next := sort.Search(len(file.Members), func(i int) bool { return file.Members[i].FirstLine > at.Line })
		member := file.Members[max(next-1, 0)]
		*at = Source{Sheet: member.Name, Line: at.Line - member.FirstLine + 1}
	}
	page := reqIFPage(file)
	for i := range page.Sources {
		locate(&page.Sources[i])
	}
	for i := range page.Faults {
		locate(&page.Faults[i].Source)
	}
	return page, nil
}

func reqIFPage(file *reqif.File) *Page {
	w := &writer{page: Page{OnlyMarked: true, IsOwnExport: file.Tool == reqif.OwnTool, Images: file.Images}}
	return w.document(&file.Document)
}
