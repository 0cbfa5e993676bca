package search

// alsoMeans gives the word that a description is likely to have, where a prompt names
// a format, a product or an abbreviation.
func alsoMeans(word string) string {
	switch word {
	case "photo", "photos", "photograph", "picture", "pictures", "screenshot", "screenshots", "png", "jpg", "jpeg", "gif", "webp":
		return "image"
	case "mp4", "mkv", "mov", "webm", "avi", "footage":
		return "video"
	case "mp3", "wav", "flac", "m4a", "ogg":
		return "audio"
	case "powerpoint", "ppt":
		return "pptx"
	case "slides", "slideshow":
		return "presentation"
	case "excel", "xlsx", "xls":
		return "spreadsheet"
	case "spreadsheet", "spreadsheets":
		return "xlsx"
	case "mail", "inbox", "gmail":
		return "email"
	case "transcript":
		return "transcribe"
	case "k8s":
		return "kubernetes"
	case "js":
		return "javascript"
	case "ts":
		return "typescript"
	case "py":
		return "python"
	case "mvn":
		return "maven"
	case "postgres", "psql":
		return "postgresql"
	case "db":
		return "database"
	case "repo", "repos":
		return "repository"
	case "a11y":
		return "accessibility"
	}
	return ""
}
