package sheet

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// format is a number format. The zero value is General.
type format struct {
	// id names a format that is built in, and code spells out any other.
	id   int
	code string
	// dateLayout is set if it shows a date.
	dateLayout string
	// addsToText is set if it puts words around a text, as "REQ-"@ does.
	addsToText bool
}

const isoDateTime = "2006-01-02T15:04:05"

func builtInFormat(id int) format {
	const dateAndTime, text = 22, 49
	within := func(first, last int) bool { return first <= id && id <= last }
	switch {
	case id == text:
		return format{}
	case id == dateAndTime:
		return format{dateLayout: isoDateTime}
	// Those from 27 on are East Asian.
	case within(14, 17) || within(27, 31) || id == 36 || within(50, 54) || within(57, 58):
		return format{dateLayout: time.DateOnly}
	}
	return format{id: id}
}

// literals finds the parts of a format that stand for no part of the value: words, padding, colours and locales.
var literals = lazy.Regexp(`"[^"]*"|[\\_*].|\[[^\]hs][^\]]*\]`)

func customFormat(code string) format {
	signs := literals().ReplaceAllString(strings.ToLower(code), "")
	hasTime := strings.ContainsAny(signs, "hs")
	hasDate := strings.ContainsAny(signs, "yd") || (strings.Contains(signs, "m") && !hasTime)
	switch {
	case code == "" || code == "@" || strings.EqualFold(code, "General"):
		return format{}
	case !hasDate || strings.ContainsAny(signs, "#?"):
		lastSection := code[strings.LastIndex(code, ";")+1:]
		return format{code: code, addsToText: strings.Contains(signs, "@") && strings.ContainsAny(lastSection, `"\`)}
	case hasTime:
		return format{dateLayout: isoDateTime}
	}
	return format{dateLayout: time.DateOnly}
}

// formatter shows values as their formats say. excelize does so only for a cell, so it is given one.
type formatter struct {
	date1904 bool
	scratch  *excelize.File
	// styles holds the style of each format in the scratch file.
	styles map[format]int
}

func (f *formatter) showNumber(written string, as format) (string, error) {
	value, err := strconv.ParseFloat(written, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return written, nil //nolint:nilerr // Some programs write text without saying so.
	}
	// A spreadsheet keeps 15 digits, so that 0.1 + 0.2 is 0.3.
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	general := strconv.FormatFloat(value, 'f', -1, 64)
	switch {
	case as.dateLayout != "":
		return cmp.Or(f.showDate(value, as.dateLayout), general), nil
	case as == format{}:
		return general, nil
	case strings.Contains(as.code, "General") && !strings.Contains(as.code, ";"):
		// excelize drops the words of "REQ-"General, and keeps those of "REQ-"@.
		as.code = strings.Replace(as.code, "General", "@", 1)
		return f.apply(as, general, (*excelize.File).SetCellStr)
	}
	return f.apply(as, general, (*excelize.File).SetCellDefault)
}

// showDate returns "" for a number of days that is no date.
func (f *formatter) showDate(days float64, layout string) string {
	const daysToYear10000 = 2_958_466
	if days >= daysToYear10000 {
		return ""
	}
	date, err := excelize.ExcelDateToTime(days, f.date1904)
	if err != nil {
		return ""
	}
	return date.Round(time.Second).Format(layout)
}

// setter puts a value in a cell, as a number or as text.
type setter func(file *excelize.File, sheet, cell, value string) error

// apply returns the value itself if the format would hide it.
func (f *formatter) apply(as format, value string, set setter) (string, error) {
	const sheet, cell = "Sheet1", "A1"
	id, err := f.styleOf(as)
	if err != nil {
		return "", err
	}
	if err := cmp.Or(set(f.scratch, sheet, cell, value), f.scratch.SetCellStyle(sheet, cell, cell, id)); err != nil {
		return "", err
	}
	shown, err := f.scratch.GetCellValue(sheet, cell)
	return cmp.Or(strings.TrimSpace(shown), value), err
}

func (f *formatter) styleOf(as format) (int, error) {
	if f.scratch == nil {
		f.scratch = excelize.NewFile()
		f.styles = map[format]int{}
	}
	if id, isKnown := f.styles[as]; isKnown {
		return id, nil
	}
	if len(f.styles) == maxFormats {
		return 0, tooManyFormats(fmt.Sprintf("it uses more than %d number formats", maxFormats))
	}
	wanted := &excelize.Style{NumFmt: as.id}
	if as.code != "" {
		wanted.CustomNumFmt = &as.code
	}
	id, err := f.scratch.NewStyle(wanted)
	f.styles[as] = id
	return id, err
}
