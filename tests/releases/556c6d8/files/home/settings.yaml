format: 1
coder: openai
model: scripted
effort: low
