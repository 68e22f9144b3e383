package render

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// GitHub refuses a file with more than sarifMostResults, and keeps only sarifShownResults of those that it takes.
// It also refuses one that gzip leaves above 10 MB. sarifMostBytes leaves room for another gzip than ours.
const (
	sarifMostResults  = 25_000
	sarifShownResults = 5_000
	sarifMostBytes    = 9_000_000
)

// CheckSARIF writes a check as SARIF 2.1.0, with the worst findings first, and no more of them than GitHub takes.
func CheckSARIF(w io.Writer, r *report.Check) error {
	findings := findingsWorstFirst(r)
	count := min(len(findings), sarifMostResults)
	for {
		var encoded bytes.Buffer
		if err := JSON(&encoded, sarifLogOf(r, findings[:count])); err != nil {
			return err
		}
		size, err := uploadSize(encoded.Bytes())
		if err != nil {
			return err
		}
		if size <= sarifMostBytes || count == 0 {
			_, err = encoded.WriteTo(w)
			return err
		}
		count = min(count*9/10, int(int64(count)*sarifMostBytes/int64(size)))
	}
}

func findingsWorstFirst(r *report.Check) []trace.Finding {
	levels := []string{"error", "warning", "note"}
	kinds := codes.FindingKinds()
	return slices.SortedStableFunc(slices.Values(r.Findings), func(a, b trace.Finding) int {
		return cmp.Or(
			slices.Index(levels, sarifLevelOf(r, a))-slices.Index(levels, sarifLevelOf(r, b)),
			slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind),
		)
	})
}

// uploadSize compresses only a file that would be too large as it is.
func uploadSize(file []byte) (int, error) {
	if len(file) <= sarifMostBytes {
		return len(file), nil
	}
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, err := compressor.Write(file)
	err = errors.Join(err, compressor.Close())
	return compressed.Len(), err
}

// limitNotifications says which findings the file lacks, and which GitHub will not show.
func limitNotifications(written, all int) []sarifNotification {
	notifications := []sarifNotification{}
	warn := func(format string, args ...any) {
		message := fmt.Sprintf(format, args...) + "; --format json holds them all"
		notifications = append(notifications, sarifNotification{"warning", sarifMessage(message)})
	}
	if written < all {
		warn("this file holds only the worst %d of %d findings, since GitHub takes at most %d results and 10 MB",
			written, all, sarifMostResults)
	}
	if written > sarifShownResults {
		warn("GitHub shows only the worst %d of the %d findings", sarifShownResults, all)
	}
	return notifications
}
