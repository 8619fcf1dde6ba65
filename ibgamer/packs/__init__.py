"""Packs: games with their versions and models, as a zip file, a folder or a Hugging Face repo.

Out: `packing.pack_games`, then `archive.write_pack` or `publishing.push`. In: `archive.read_pack` or `hub.fetch`, then
`previews.preview` to show the user, then `installing.install`. `catalog` lists the library.
"""
