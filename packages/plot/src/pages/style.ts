/** The style sheet of the report and the tour. */
export const STYLE_SHEET = `
* { box-sizing: border-box }
body { max-width: 1040px; margin: 0 auto; padding: 32px 16px 48px; background: #f5f6fa; color: #1c2333;
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 30px; line-height: 1.2; letter-spacing: -0.02em }
h2 { margin: 0; font-size: 17px }
.brand { margin: 0 0 4px; color: #3558bd; font-weight: 700 }
.subtitle { margin: 6px 0 22px; color: #566074; font-size: 16px }
.description { margin: 2px 0 14px; color: #566074; font-size: 14px }
main { display: flex; flex-wrap: wrap; gap: 16px }
.card, .tiles > div { padding: 18px 20px; border: 1px solid #e1e5ee; border-radius: 12px; background: white }
.card { flex: 1 1 400px; min-width: 0 }
.wide { flex-basis: 100% }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 16px; flex-basis: 100%;
  margin: 0 }
.tiles dt, .tiles small { display: block; color: #566074; font-size: 13px; font-weight: 400; letter-spacing: 0 }
.tiles dd { margin: 0; font-size: 30px; font-weight: 650; line-height: 1.3; letter-spacing: -0.02em }
.tiles > :first-child dd { color: #3558bd }
.warnings { flex-basis: 100%; min-width: 0; margin: 0; padding: 12px 20px 12px 36px; border: 1px solid #f0d49b;
  border-radius: 12px; background: #fff8e8 }
.plot > svg { margin: 0 auto }
.scrollable { overflow-x: auto }
.scrollable > svg { max-width: none }
.credit { margin: 8px 0 0; color: #6b7488; font-size: 11px }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); gap: 12px }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 7px 10px 7px 0; border-top: 1px solid #e9ecf3; text-align: left }
thead th { overflow-wrap: normal; border: 0; color: #566074; font-size: 13px; font-weight: 400 }
tbody th { font-weight: 600; overflow-wrap: anywhere; min-width: 6em }
.fraction { width: 36%; padding-right: 0 }
.fraction div { display: flex; align-items: center; gap: 8px; white-space: nowrap }
.fraction b { min-width: 4em; font-weight: 400; text-align: right }
.track { flex: 1; height: 8px; border-radius: 4px; background: #edf0f7 }
.track i { display: block; height: 100%; border-radius: 4px; background: #4269d0 }
@media (max-width: 480px) { .card, .tiles > div { padding: 14px } h1, .tiles dd { font-size: 24px } }
`;
