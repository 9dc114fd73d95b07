// The site's root leads to the first of the reader's languages that the site speaks.

const spoken = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
location.replace(`${spoken.find((code) => code === "zh" || code === "en") ?? "en"}/`);
