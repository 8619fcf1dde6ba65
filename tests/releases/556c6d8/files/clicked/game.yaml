name: Broken
url: index.html
perception: {read: '0'}
actions: {wait: {}, tap: {press: [a]}}
