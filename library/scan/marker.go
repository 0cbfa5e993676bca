package scan

import (
	"fmt"
	"iter"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/segment"
)

// markerFolders lists where a skill's marker may lie: above the wrapper of a
// bundle, or else beside it. Deeper skills are no installs.
func markerFolders(row segment.Row) iter.Seq[string] {
	return func(yield func(string) bool) {
		folder, depth := folderOf(row.Path), depthOf(row.Path)
		if depth == 1 || depth == 2 && yield(folderOf(folder)) {
			yield(folder)
		}
	}
}

// noMarkers is where the combined stamp of a skill's markers starts.
const noMarkers fsprobe.Stamp = 1

func markerStamp(stat func(item string) fsprobe.Info, row segment.Row) fsprobe.Stamp {
	stamp := noMarkers
	for folder := range markerFolders(row) {
		stamp = stamp.With(stat(join(folder, install.MarkerName)).Stamp())
	}
	return stamp
}

// readMarker gives a skill its origin, if it has one.
func (w *walker) readMarker(row *segment.Row, record *segment.Record) {
	row.MarkerStamp = noMarkers
	for folder := range markerFolders(*row) {
		item := join(folder, install.MarkerName)
		info := w.site.Stat(item)
		row.MarkerStamp = row.MarkerStamp.With(info.StampAt(w.started))
		if info.Absent() || record.Origin != "" || info.IsLink && w.site.project != "" {
			continue
		}
		marker, err := install.ReadMarker(w.site.abs(folder))
		if err != nil {
			record.Notes = append(record.Notes, fmt.Sprintf("its marker is unusable, so it counts as put there by hand: %v", err))
			if isPassing(err) {
				row.MarkerStamp = fsprobe.Unsettled
			}
			continue
		}
		record.Origin = marker.Origin
	}
}
