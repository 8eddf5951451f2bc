#include "record/plan.h"

#include "axis/line.h"
#include "base/status.h"
#include "device/pipelines.h"

vkhist_status vkhist_plan_build(struct device *device, const struct problem *problem, vkhist_plan *plan)
{
    *plan = (vkhist_plan){
        .device = device,
        .problem = *problem,
        .bin = vkhist_axis_line(&problem->axis, largest_sample(problem)),
    };
    TRY(vkhist_policy_choose(&device->facts, problem, &plan->choice));
    TRY(vkhist_pipeline_get(device, &plan->choice.clear, &plan->clear_pipeline));
    if (plan->choice.strategy == VKHIST_STRATEGY_PARTITION)
        TRY(vkhist_pipeline_get(device, &plan->choice.drain, &plan->drain_pipeline));
    return vkhist_pipeline_get(device, &plan->choice.count, &plan->count_pipeline);
}
