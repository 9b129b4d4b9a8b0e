"""The core holds what all other packages share: geometry, images, files, errors and limits, and
the one rule that judges an action against a target.

Other packages may use `actions`, `arguments`, `cores`, `errors`, `files`, `geometry`, `images`,
`limits`, `pixels`, `registry`, `text` and `yaml_files`.
"""
