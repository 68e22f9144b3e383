package sheet

import (
	"errors"
	"path"
	"strings"
)

type workbookPart struct {
	Properties struct {
		Date1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Sheets []struct {
		Name string `xml:"name,attr"`
		ID   string `xml:"id,attr"`
	} `xml:"sheets>sheet"`
}

// relationships lists the parts that one part refers to.
type relationships struct {
	All []struct {
		ID     string `xml:"Id,attr"`
		Type   string `xml:"Type,attr"`
		Target string `xml:"Target,attr"`
	} `xml:"Relationship"`
}

// workbook holds what its sheets share.
type workbook struct {
	*archive
	sharedStrings []richText
	styles        []style
	formatter     formatter
}

// ParseWorkbook reads every sheet of an .xlsx file, with the sheets, rows and columns that are hidden.
// It reads the XML itself, since excelize finds formulas and struck text only cell by cell, which is far slower.
func ParseWorkbook(data []byte) ([]Sheet, error) {
	a, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	_, byType, err := a.partsOf("")
	if err != nil {
		return nil, err
	}
	main := byType["officeDocument"]
	if !strings.EqualFold(path.Ext(main), ".xml") {
		return nil, errors.New("it is not an .xlsx workbook; " + saveAgain)
	}
	return (&workbook{archive: a}).read(main)
}

func (w *workbook) read(main string) ([]Sheet, error) {
	content, err := decode[workbookPart](w.archive, main)
	if err != nil {
		return nil, err
	}
	if len(content.Sheets) == 0 {
		return nil, errors.New("it has no sheets; " + saveAgain)
	}
	w.formatter.date1904 = content.Properties.Date1904
	byID, byType, err := w.partsOf(main)
	if err != nil {
		return nil, err
	}
	if err := w.readStyles(byType["styles"]); err != nil {
		return nil, err
	}
	if err := w.readSharedStrings(byType["sharedStrings"]); err != nil {
		return nil, err
	}
	var sheets []Sheet
	for _, each := range content.Sheets {
		s := &worksheet{workbook: w, Sheet: Sheet{Name: unescape(each.Name)}}
		if err := s.readPart(byID[each.ID]); err != nil {
			return nil, err
		}
		sheets = append(sheets, s.Sheet)
	}
	return sheets, nil
}

// partsOf returns the names of the parts that one refers to, or that the archive does if the name is "".
func (a *archive) partsOf(name string) (byID, byType map[string]string, err error) {
	folder, file := path.Split(name)
	list, err := decode[relationships](a, folder+"_rels/"+file+".rels")
	byID, byType = list.parts(folder)
	return byID, byType, err
}

// parts takes each target for the name of a part, as seen from a folder.
func (list relationships) parts(folder string) (byID, byType map[string]string) {
	byID, byType = map[string]string{}, map[string]string{}
	for _, r := range list.All {
		if !path.IsAbs(r.Target) {
			r.Target = path.Join(folder, r.Target)
		}
		byID[r.ID] = r.Target
		byType[path.Base(r.Type)] = r.Target
	}
	return byID, byType
}
