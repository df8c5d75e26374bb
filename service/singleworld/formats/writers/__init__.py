"""Pictures as graph text and as drawings. SVG and TikZ share one layout."""
