"use strict";exports.id=7323,exports.ids=[7323],exports.modules={7323:(function(r,o,s){s.r(o),s.d(o,{asksForAlternatives:()=>d.YS,compareLogs:()=>t.z,readLog:()=>d.x6});var t=s(7686),d=s(2402)})};
