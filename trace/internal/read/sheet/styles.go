package sheet

import (
	"fmt"
	"unicode/utf8"
)

type stylesPart struct {
	Formats []struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	} `xml:"numFmts>numFmt"`
	Fonts []struct {
		Strike *struct {
			Value string `xml:"val,attr"`
		} `xml:"strike"`
		Position struct {
			Value string `xml:"val,attr"`
		} `xml:"vertAlign"`
	} `xml:"fonts>font"`
	Styles []struct {
		Format int  `xml:"numFmtId,attr"`
		Font   uint `xml:"fontId,attr"`
	} `xml:"cellXfs>xf"`
}

// style is what bears on the text of a cell.
type style struct {
	format format
	font
}

func (w *workbook) readStyles(name string) error {
	if name == "" {
		return nil
	}
	content, err := decode[stylesPart](w.archive, name)
	if err != nil {
		return err
	}
	formats := map[int]format{}
	for _, f := range content.Formats {
		if utf8.RuneCountInString(f.Code) > maxFormatLength {
			return tooManyFormats(fmt.Sprintf("it has a number format of more than %d characters", maxFormatLength))
		}
		formats[f.ID] = customFormat(f.Code)
	}
	for _, each := range content.Styles {
		f, isCustom := formats[each.Format]
		if !isCustom {
			f = builtInFormat(each.Format)
		}
		s := style{format: f}
		if each.Font < uint(len(content.Fonts)) {
			property := content.Fonts[each.Font].Strike
			s.isStruck = property != nil && isOn(property.Value)
			s.position = content.Fonts[each.Font].Position.Value
		}
		w.styles = append(w.styles, s)
	}
	return nil
}
